import java.util.*;

/** Enters the loop that is typed. A comment marks the line of each endless one. */
public class Lacos {
    static Scanner in = new Scanner(System.in);
    static volatile boolean pronto;

    static String ler() { return in.nextLine(); }

    public static void main(String[] args) throws Exception {
        int sala = 1, voltas = 0;
        long fimDaPausa = 0;
        do { // no case
            voltas++;
            for (int i = 0; i < 3; i++) { int j = 0; while (j < 5) j++; }
            if (sala == 3 && System.currentTimeMillis() > fimDaPausa) sala = 1;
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
                if (ordem.equals("clock")) { sala = 3; fimDaPausa = System.currentTimeMillis() + 10_000; }
                while (ordem.equals("number")) try { in.nextInt(); } catch (Exception e) { System.out.print(new char[5000]); } // number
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
