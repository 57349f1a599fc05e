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
    /** Each reading advances the clock by this much, so that a loop which waits for it ends. */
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

    /** Only a daemon thread really sleeps, since its output would otherwise flood the game. */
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

    /** Programs replace System.out to fix accents. They are right already, so this does nothing. */
    public static void setOut(PrintStream stream) {}

    public static void setErr(PrintStream stream) {}

    /** Returns null, as in an IDE. The replacements below still work on that null console. */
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

    /** Replaces Java 25's IO.readln, which would keep reading the first game's keyboard. */
    public static String readln() {
        return Game.current().nextLine();
    }

    public static String readln(String prompt) {
        System.out.print(prompt);
        return readln();
    }
}
