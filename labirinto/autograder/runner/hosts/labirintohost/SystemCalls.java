package labirintohost;

import java.io.Console;
import java.io.PrintStream;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Replacements for exits, sleeps, the clock, processes and the console.
 *
 * <p>A public method here, in Dialogs or in Randomness replaces the JDK's method with the same name
 * and parameters. For an instance method, the first parameter is the object.
 */
public final class SystemCalls {
    /** Each look at the clock moves it, so that a loop which waits for it comes to an end. */
    private static final long CLOCK_STEP_MILLIS = 7;

    private SystemCalls() {}

    public static void exit(int status) {
        Game.current().end("finished");
        Game.current().leaveIfOver();
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static void halt(Runtime runtime, int status) {
        exit(status);
    }

    /** Only a thread in the background really sleeps, as it would otherwise flood the game. */
    public static void sleep(long millis) throws InterruptedException {
        if (Thread.currentThread().isDaemon()) {
            Thread.sleep(millis);
        } else if (Thread.currentThread() == Watchdog.mainThread) {
            Game.current().pass(millis);
        } else {
            Game.current().sleepers.sleep(millis);
        }
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        sleep(millis);
    }

    public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
        sleep(unit.toMillis(amount));
    }

    public static void sleep(Duration duration) throws InterruptedException {
        sleep(duration.toMillis());
    }

    public static long currentTimeMillis() {
        Game.current().loops.lookedAtClock();
        return Game.current().pass(CLOCK_STEP_MILLIS);
    }

    public static long nanoTime() {
        return currentTimeMillis() * 1_000_000;
    }

    /** Games start a process to clear the screen. None is started. */
    public static Process start(ProcessBuilder builder) {
        return new NoProcess();
    }

    public static Process exec(Runtime runtime, String command) {
        return new NoProcess();
    }

    public static Process exec(Runtime runtime, String[] command) {
        return new NoProcess();
    }

    /** Programs replace their output to mend its accents, which are right already. */
    public static void setOut(PrintStream stream) {}

    public static void setErr(PrintStream stream) {}

    /** There is no console, as in an IDE, but the calls below work on the null all the same. */
    public static Console console() {
        return null;
    }

    public static String readLine(Console console) {
        return Game.current().nextLine();
    }

    public static String readLine(Console console, String format, Object... values) {
        return readLine(printf(console, format, values));
    }

    public static Console printf(Console console, String format, Object... values) {
        System.out.printf(format, values);
        return console;
    }

    /** Java 25's IO would keep the first game's keyboard. */
    public static String readln() {
        return Game.current().nextLine();
    }

    public static String readln(String prompt) {
        System.out.print(prompt);
        return readln();
    }
}
