import java.util.*;

/** Enters the loop that is typed. A comment marks the line of each endless one. */
public class Lacos {
    static Scanner in = new Scanner(System.in);
    static volatile boolean pronto;

    static String ler() { return in.nextLine(); }

    public static void main(String[] args) throws Exception {
        int sala = 1, voltas = 0;
        do { // no case
            voltas++;
            for (int i = 0; i < 3; i++) { int j = 0; while (j < 5) j++; }
            if (sala == 1) {
                String ordem = ler();
                if (ordem.equals("no case")) sala = 2;
                while (ordem.equals("semicolon")); // semicolon
                while (true) // flood
                {
                    if (!ordem.equals("flood")) break;
                    int letras = 0;
                    while (letras++ < 300) System.out.print("a");
                }
                while (ordem.equals("busy")) voltas++; // busy
                if (ordem.equals("long")) demorar();
            }
        } while (true);
    }

    static void demorar() {
        int passos = 0;
        while (passos < 50_000) passos++;
        for (int i = 0; i < 50_000; i++) {
            boolean achou = false;
            while (!achou) achou = true;
        }
        new Thread(() -> { for (int i = 0; i < 5_000_000; i++) Math.sin(i); pronto = true; }).start();
        while (!pronto);
    }
}
