package labirintohost;

/**
 * The loops that are running in one call of a method. Each loop calls this class at the start of
 * every lap (iteration).
 */
public final class Laps {
    private final LoopWatch watch = Game.current().loops;
    private Run innermost;

    private Laps() {}

    public static Laps start() {
        return new Laps();
    }

    /** A loop is known by its offset in the method, since one line may have several. */
    public void lap(int offset, int line) {
        watch.lap(runOf(offset, line), false);
    }

    /** A lap of a loop that changes nothing. */
    public void idleLap(int offset, int line) {
        watch.lap(runOf(offset, line), true);
    }

    /** A lap of a `for` with a counter. It is not counted, but it resets the loops inside it. */
    public void countedLap(int offset, int line) {
        runOf(offset, line);
    }

    private Run runOf(int offset, int line) {
        while (innermost != null && innermost.offset > offset) {
            innermost = innermost.outer;
        }
        if (innermost == null || innermost.offset != offset) {
            innermost = new Run(offset, line, innermost);
        }
        return innermost;
    }

    /** One run of a loop, from when it is entered until it is left. */
    static final class Run {
        final int offset;
        final int line;
        final Run outer;
        /**
         * `turn` is the turn of its latest lap, and `laps` is its number of laps in that turn.
         * `since` is the watch's total of laps at the first of them.
         */
        int turn = -1;
        int laps;
        long since;

        Run(int offset, int line, Run outer) {
            this.offset = offset;
            this.line = line;
            this.outer = outer;
        }

        long id() {
            return (long) line << Integer.SIZE | offset;
        }
    }
}
