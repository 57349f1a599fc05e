package labirintohost;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Random;

/** One game: the lines still to type, what the program has shown, and how it ended. */
public final class Game {
    private static final int MOST_EXCEPTIONS = 100;
    private static volatile Game current;

    final Random rng;
    final Tracer tracer = new Tracer();
    final Screen screen = new Screen(this);
    final LoopWatch loops = new LoopWatch(this);
    final Sleepers sleepers = new Sleepers(this);
    private final Iterator<String> keys;
    private final List<String> outputs = new ArrayList<>();
    private final List<List<Integer>> prompts = new ArrayList<>();
    private final List<String> exceptions = new ArrayList<>();
    private volatile String ending;
    private Throwable crash;
    private String error = "";
    private long clock;

    private Game(long seed, List<String> keys) {
        // Random's first numbers are much alike for seeds that are close.
        this.rng = new Random(new Random(seed).nextLong());
        this.clock = 1_700_000_000_000L + rng.nextInt(1_000_000_000);
        this.keys = keys.iterator();
    }

    /** Starts a game, with a keyboard and a screen of its own. */
    static Game begin(long seed, List<String> keys) {
        current = new Game(seed, keys);
        System.setIn(new Keyboard());
        System.setOut(current.screen.printer());
        System.setErr(current.screen.printer());
        return current;
    }

    static Game current() {
        return current;
    }

    /** Every catch block calls this first, so that none can catch the end of the game. */
    public static void caught(Throwable thrown) {
        if (current == null) {
            return; // the program runs on its own, with no host
        }
        if (thrown instanceof OutOfMemoryError) {
            current.end("out-of-memory");
        }
        current.leaveIfOver();
        current.remember(thrown);
    }

    /** The next line to type, which ends a turn. With none left, the game is over. */
    synchronized String nextLine() {
        leaveIfOver();
        prompts.add(SourceLines.ofThisCall());
        if (!keys.hasNext()) {
            end("waiting");
            leaveIfOver();
        }
        outputs.add(screen.take());
        tracer.closeTurn(null);
        loops.nextTurn();
        return keys.next();
    }

    /** Advances the game's simulated clock, and returns its time in milliseconds. */
    synchronized long pass(long milliseconds) {
        leaveIfOver();
        clock += milliseconds;
        return clock;
    }

    synchronized int turn() {
        return outputs.size();
    }

    /** Ends the game, unless it has ended already. */
    synchronized void end(String how) {
        if (ending != null) {
            return;
        }
        // The trace is closed first, or the program's thread could add lines to it as it unwinds.
        try {
            if (!how.equals("out-of-memory")) {
                tracer.closeTurn(crash);
            }
        } finally {
            ending = how;
        }
    }

    synchronized void crash(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError) {
            end("out-of-memory");
        } else if (!isOver()) {
            crash = thrown instanceof ExceptionInInitializerError ? thrown.getCause() : thrown;
            remember(crash);
            error = crash + placeOf(crash);
            end("crashed");
        }
    }

    boolean isOver() {
        return ending != null;
    }

    boolean ranOutOfMemory() {
        return "out-of-memory".equals(ending);
    }

    /** Unwinds the calling thread of the program, if the game has ended. */
    void leaveIfOver() {
        if (isOver()) {
            throw GameOver.INSTANCE;
        }
    }

    /** The game in JSON. `clean` says whether the host can play another game. */
    synchronized String transcript(boolean clean) {
        List<String> shown = new ArrayList<>(outputs);
        shown.add(screen.take());
        Integer loop = loops.blame(ending);
        List<Object> turns = tracer.turns();
        return Json.of(
                Arrays.asList(shown, ending, error, exceptions, prompts, loop, turns, clean));
    }

    private synchronized void remember(Throwable thrown) {
        if (exceptions.size() == MOST_EXCEPTIONS) {
            exceptions.remove(0);
        }
        exceptions.add(thrown.toString());
    }

    /** The last line of the student's own that the exception passed through. */
    private static String placeOf(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (!frame.getClassName().matches("(javax?|jdk|sun|labirintohost)\\..*")) {
                return " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")";
            }
        }
        return "";
    }

    private static final class GameOver extends Error {
        private static final long serialVersionUID = 1L;
        static final GameOver INSTANCE = new GameOver();

        private GameOver() {
            super("the game is over", null, false, false);
        }
    }
}
