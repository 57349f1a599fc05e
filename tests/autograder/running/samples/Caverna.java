import java.util.Scanner;

/** Keeps its place in each way that students do. The comments name lines for the tests. */
public class Caverna {
    enum Lado { N(1), S(0); final int passo; Lado(int passo) { this.passo = passo; } } // enum
    static final int SAIDA = 2; // constant
    static final int[][] MAPA = {
        {1, 0},
        {2, 0}, // row
        {-1, 1}, // negative
    };
    static int mov;
    static double premio = 1000; // double

    static class Sala {
        private final int numero;
        private long visitas;
        Sala vizinha;
        Sala(int numero) { this.numero = numero; }
    }

    public static void main(String[] args) throws Exception {
        try (Scanner in = new Scanner(System.in)) {
            Sala[] salas = {new Sala(10), new Sala(11), new Sala(12)}; // objects
            Sala atual = salas[0];
            atual.vizinha = salas[1];
            int pos = 0;
            int[] casa = {0, 0};
            Lado lado = null;
            while (pos != SAIDA) {
                System.out.println("sala " + atual.numero); // print
                char tecla = in.nextLine().charAt(0); // read
                switch (tecla) {
                    case 'N': case 'S':
                        lado = Lado.valueOf("" + tecla);
                        pos = MAPA[pos][lado.ordinal()]; // move
                        atual = salas[pos]; // object
                        atual.visitas++; // field
                        casa[1] += lado.passo; // item
                        mov++; // count
                        break;
                    case 'R':
                        descer(in, 1); // call
                        break;
                    case 'D':
                        System.out.print(new Scanner(new java.io.File("dados.txt")).nextLine());
                        break;
                    case 'L':
                        while (pos < 9) mov++; // loop
                }
            }
            System.out.println("fim:\t7 de " + premio); // string
        }
    }

    static void descer(Scanner in, int andar) {
        if (in.nextLine().equals("R")) descer(in, andar + 1); // recursion
    }
}
