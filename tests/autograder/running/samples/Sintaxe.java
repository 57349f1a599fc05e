import java.util.*;
import java.util.function.*;

/** Code that compiles to unusual instructions. It keeps to Java 8. */
public class Sintaxe {
    interface Fala { default String fim() { return "ok"; } }
    static abstract class Base { protected static double total; Base(long semente) { } }
    enum Modo { A { int peso() { return 6; } }; abstract int peso(); }

    private long passos;

    class Interna extends Base implements Fala {
        Interna() { super(passos > 0 ? 1L : 2L); }
        void andar() { synchronized (this) { passos++; Interna.total += Modo.A.peso(); } }
    }

    public static void main(String... args) {
        Sintaxe jogo = new Sintaxe();
        Interna interna = jogo.new Interna();
        Scanner in = new Scanner(System.in);
        Supplier<String> ler = () -> { String lida = in.nextLine(); System.gc(); return lida; };
        String tecla = "";
        float f = 0; byte b = 1; short s = 2; int longe = 0;
        fora:
        for (int i = 0; ; i++) {
            try {
                tecla = ler.get();
                new Runnable() { public void run() { interna.andar(); } }.run();
                longe += 1000; f += b + s;
                switch (tecla) { case "a": throw new IllegalStateException(); case "b": break fora; }
            } catch (IllegalStateException | ArithmeticException e) {
                switch (Modo.A) { case A: continue; }
            } finally {
                switch (longe) { case -5: case 1000: case 70000: longe--; }
            }
        }
        System.out.println(tecla + " " + jogo.passos + " " + (int) Base.total + " " + interna.fim());
    }
}
