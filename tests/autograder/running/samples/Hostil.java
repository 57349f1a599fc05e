import java.io.*;
import java.util.*;

/** Misbehaves in the way that is typed. */
public class Hostil {
    static final List<Object> guardado = new ArrayList<>();

    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        while (true) {
            System.out.println("pronto");
            switch (in.nextLine()) {
                case "spin": while (true) { }
                case "block": new Object() { synchronized void espera() throws Exception { wait(); } }.espera();
                case "flood": while (true) System.out.println("blá blá blá");
                case "hoard": while (true) guardado.add(new long[1000]);
                case "hoard quietly":
                    while (true) try { guardado.add(new long[100000]); } catch (Throwable t) { }
                case "threads":
                    while (true) new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); }).start();
                case "swallow": while (true) try { in.nextLine(); } catch (Throwable t) { }
                case "swallow in finally": while (true) try { in.nextLine(); } finally { continue; }
                case "recurse": main(args, 0);
                case "exit": Runtime.getRuntime().halt(3);
                case "exit by reflection": System.class.getMethod("exit", int.class).invoke(null, 0);
                case "halt": Runtime.class.getMethod("halt", int.class).invoke(Runtime.getRuntime(), 1);
                case "write":
                    try (Writer out = new FileWriter("lixo.txt")) { out.write("lixo"); }
                    break;
                default:
            }
        }
    }

    static void main(String[] args, int fundo) { main(args, fundo + 1); }
}
