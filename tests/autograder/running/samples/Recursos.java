import static java.lang.Thread.sleep;

import java.io.*;
import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.*;
import javax.swing.JOptionPane;

/** Uses the means that is typed. */
public class Recursos {
    static int partidas = 0; enum Lado { N, S, L, O }
    static Random dado = new Random();

    static class Viciado extends Random { Viciado() { super(7); } }

    public static void main(String[] args) throws Exception {
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, "ISO-8859-1"));
        System.out.print("partida " + ++partidas + ": ação? ");
        Scanner in = new Scanner(System.in);
        long grande = 5_000_000_000L;
        switch (in.nextLine()) {
            case "trace":
                new Exception("ai").printStackTrace();
                break;
            case "own thread sleeps":
                new Thread() { public void run() {
                    try { sleep(3_600_000); } catch (InterruptedException e) { }
                    System.out.print("acordei");
                } }.start();
                break;
            case "scanners":
                System.out.println(new Scanner(System.in).next());
                System.err.println(new Scanner(System.in).nextInt() + grande);
                break;
            case "closed":
                in.close();
                new Scanner(System.in).nextLine();
                break;
            case "reader":
                System.out.println(new BufferedReader(new InputStreamReader(System.in)).readLine());
                break;
            case "bytes":
                for (int i = 0; i < 2; i++) {
                    System.out.print((char) System.in.read());
                    while (System.in.read() != '\n') { }
                }
                break;
            case "console":
                System.out.println(System.console().readLine("%s? ", "quem"));
                break;
            case "dialogs":
                JOptionPane.showMessageDialog(null, "<html>um<br><b>dois</b></html>");
                String nome = JOptionPane.showInputDialog(null, "nome?", "Título", JOptionPane.PLAIN_MESSAGE);
                Object[] lados = {"Norte", "Sul"};
                int lado = JOptionPane.showOptionDialog(null, "lado?", null, 0, 0, null, lados, null);
                boolean sim = JOptionPane.showConfirmDialog(null, "sim?") == JOptionPane.YES_OPTION;
                System.out.print(nome + lado + sim);
                break;
            case "text area":
                JOptionPane.showOptionDialog(null, new javax.swing.JScrollPane(new javax.swing.JTextArea("era uma vez")), null, 0, 0, null, new Object[] {"OK"}, null);
                System.exit(0); // or else Swing's own thread would keep the program for a second
            case "buttons":
                Object[] menu = {"Jogar, de novo", "<html><b>Jogar</b></html>", "Sair"};
                System.out.print(JOptionPane.showOptionDialog(null, "menu", null, 0, 0, null, menu, null));
                break;
            case "lone button":
                JOptionPane.showOptionDialog(null, "beco", null, 0, 0, null, new Object[] {"Sul"}, null);
                break;
            case "sleeps":
                sleep(3_600_000);
                TimeUnit.HOURS.sleep(1);
                for (long fim = System.currentTimeMillis() + 60_000; System.currentTimeMillis() < fim; ) { }
                System.out.print("acordei");
                break;
            case "clears":
                new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();
                Runtime.getRuntime().exec("clear");
                System.out.print("\033[H\033[2J\033[1;31mlimpo\033[0m\r\n");
                break;
            case "chance":
                List<Integer> cartas = new ArrayList<>();
                for (int i = 0; i < 20; i++) cartas.add(i);
                Collections.shuffle(cartas);
                for (Object sorte : new Object[] {
                    cartas, dado.nextLong(), Math.random(), new SecureRandom().nextLong(),
                    ThreadLocalRandom.current().nextInt(1, 1 << 30), new Random(System.nanoTime()).nextLong(),
                }) System.out.println(sorte);
                break;
            case "own seed":
                System.out.print(new Viciado().nextInt(1000) + " " + new Random(args.length > 0 ? 1 : 7).nextInt(1000));
                break;
            case "thread":
                new Thread(() -> System.out.print(in.nextLine())).start();
                break;
            case "timer":
                Thread relogio = new Thread(() -> {
                    try { sleep(30_000); System.exit(0); } catch (InterruptedException e) { }
                });
                relogio.start();
                while (relogio.isAlive() && relogio.getState() != Thread.State.TIMED_WAITING) sleep(1);
                System.out.print(in.nextLine());
                relogio.interrupt();
                break;
            case "polls":
                BufferedReader teclado = new BufferedReader(new InputStreamReader(System.in));
                while (!teclado.ready()) sleep(50);
                System.out.print(teclado.readLine());
                break;
            case "encodings":
                String lida = new Scanner(System.in, "ISO-8859-1").nextLine();
                System.out.print(lida + " " + new String(lida.getBytes(), java.nio.charset.StandardCharsets.ISO_8859_1));
                break;
            case "enum keys":
                Map<Lado, Integer> saidas = new HashMap<>();
                for (Lado cada : Lado.values()) saidas.put(cada, 1);
                System.out.print(saidas);
                break;
            case "exit":
                try { System.exit(1); } catch (Throwable t) { System.out.print("pego"); } finally { System.out.print("depois"); }
                break;
            case "catch":
                try { throw new Exception("catch (Exception e) {"); } catch (final IOException | RuntimeException e) { throw e; } catch (Exception erro) { System.out.print("pego"); }
                break;
            case "window":
                new javax.swing.JFrame();
                break;
            default:
                System.out.print(args[1]);
        }
    }
}
