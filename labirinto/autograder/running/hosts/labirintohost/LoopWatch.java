package labirintohost;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds an endless loop by counting its laps, which is quick and the same on any computer.
 *
 * <p>Only a loop that has no reason to run long is stopped: one that changes nothing, one that has
 * read a key on other laps, or one that was endless before. Any other is left to the watchdog.
 */
final class LoopWatch {
    private static final int MOST_LAPS = 1000;
    /** If the output limit is reached in fewer laps than this, no loop is blamed. */
    private static final int FEWEST_LAPS = 20;
    /** The loops that have read a key or were endless, in any game. */
    private static final Set<Long> LIMITED = ConcurrentHashMap.newKeySet();

    private final Game game;
    private int turn;
    /** The laps of all loops in this turn. */
    private long allLaps;
    private long lapsAtLastLook;
    /** The loop that has been running for the most of those laps, and for how many. */
    private Laps.Run longest;
    private long longestSpan;

    LoopWatch(Game game) {
        this.game = game;
    }

    void nextTurn() {
        turn++;
        allLaps = 0;
        longestSpan = 0;
        lapsAtLastLook = 0;
    }

    /** A loop that looks at the clock may be waiting for it, so its laps are not limited. */
    void lookedAtClock() {
        lapsAtLastLook = allLaps;
    }

    void lap(Laps.Run run, boolean isIdle) {
        game.leaveIfOver();
        allLaps++;
        if (run.turn != turn) {
            if (run.laps > 0) {
                LIMITED.add(run.id());
            }
            run.turn = turn;
            run.laps = 0;
            run.since = allLaps;
        }
        if (allLaps - run.since > longestSpan) {
            longestSpan = allLaps - run.since;
            longest = run;
        }
        // If another thread is running, the loop may be waiting for it, so it is not stopped.
        if (++run.laps == MOST_LAPS
                && (isIdle || LIMITED.contains(run.id()))
                && lapsAtLastLook <= run.since
                && Thread.activeCount() == 1) {
            longest = run;
            longestSpan = allLaps;
            game.end(game.screen.size() >= MOST_LAPS - 1 ? "flooded" : "hung");
            game.leaveIfOver();
        }
    }

    /** The line of the loop in which a game with this ending was stuck, or null. */
    Integer blame(String ending) {
        boolean hung = ending.equals("hung") && longestSpan >= MOST_LAPS - 1;
        boolean flooded = ending.equals("flooded") && longestSpan >= FEWEST_LAPS;
        if (!(hung || flooded) || 2 * longestSpan < allLaps) {
            return null;
        }
        LIMITED.add(longest.id());
        return longest.line;
    }
}
