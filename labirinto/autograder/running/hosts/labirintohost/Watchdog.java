package labirintohost;

import java.lang.management.ManagementFactory;
import java.util.Arrays;

/**
 * Runs a game, and ends it if it hangs.
 *
 * <p>It counts the time that the program spends computing or blocked, but not the time that it
 * waits for a free processor. So a busy computer cannot make a program fail.
 */
final class Watchdog extends ThreadGroup {
    private static final long TICK_MILLIS = 50;
    /** The first turn may take this much longer, since it loads the program. */
    private static final long START_MILLIS = 750;
    private static final long UNWINDING_MILLIS = 100;
    private static final int MOST_THREADS = 100;
    private static final Watchdog GROUP = new Watchdog();

    /** Released when the heap is full, to leave room for the transcript. */
    private static byte[] reserve = new byte[8_000_000];

    /** The thread that runs the program's `main`. */
    static volatile Thread mainThread;

    private Watchdog() {
        super("main");
    }

    /** Plays the game to its end, and returns whether the JVM can be used for another game. */
    static boolean watch(Game game, Program program, long turnMillis) throws InterruptedException {
        Thread main = new Thread(GROUP, program, "main");
        mainThread = main;
        main.start();
        try {
            // Nearly every game is over by now, and never needs the slower measuring.
            main.join(2 * TICK_MILLIS);
            waitForEnd(game, turnMillis);
        } catch (OutOfMemoryError full) {
            game.end("out-of-memory");
        }
        if (game.ranOutOfMemory()) {
            reserve = null;
            return false;
        }
        GROUP.interrupt();
        for (Thread thread : threads()) {
            thread.join(TICK_MILLIS);
        }
        return threads().length == 0;
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        Game.current().crash(thrown);
    }

    private static void waitForEnd(Game game, long turnMillis) throws InterruptedException {
        long spent = 0;
        int turn = 0;
        for (Thread thread = anyWorker(); thread != null; thread = anyWorker()) {
            long cost = costOfTick(thread);
            spent = game.turn() == turn ? spent + cost : 0;
            turn = game.turn();
            if (GROUP.activeCount() > MOST_THREADS) {
                game.end("out-of-memory");
                return;
            }
            long allowed = turnMillis + (turn == 0 ? START_MILLIS : 0);
            if (spent > (game.isOver() ? UNWINDING_MILLIS : allowed)) {
                game.end("hung");
                return;
            }
        }
        game.end("finished");
    }

    /** Waits a tick, and returns how much of it the program spent computing or blocked. */
    private static long costOfTick(Thread worker) throws InterruptedException {
        long before = processorMillis();
        worker.join(TICK_MILLIS);
        for (Thread thread : threads()) {
            Thread.State state = thread.getState();
            if (state == Thread.State.RUNNABLE || state == Thread.State.TIMED_WAITING) {
                return Math.max(0, processorMillis() - before);
            }
        }
        return TICK_MILLIS;
    }

    @SuppressWarnings("deprecation") // Java 8 has only getId
    private static long processorMillis() {
        long nanos = 0;
        for (Thread thread : threads()) {
            nanos += ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
        }
        return nanos / 1_000_000;
    }

    /** A thread that would keep the program's own JVM alive, or null. */
    private static Thread anyWorker() {
        for (Thread thread : threads()) {
            if (!thread.isDaemon()) {
                return thread;
            }
        }
        return null;
    }

    /** The program's threads. */
    static Thread[] threads() {
        Thread[] threads = new Thread[MOST_THREADS];
        return Arrays.copyOf(threads, GROUP.enumerate(threads));
    }
}
