package labirintohost;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/**
 * Simulates the sleeps of the threads that a program starts.
 *
 * <p>They take no real time. Sleeping threads wake in order, and only when no other thread has work
 * to do. So a timer never fires before the player types.
 */
final class Sleepers {
    private final Map<Thread, Long> wakingTimes = new HashMap<>();
    private final Game game;

    Sleepers(Game game) {
        this.game = game;
    }

    synchronized void sleep(long millis) throws InterruptedException {
        long wakingTime = game.pass(0) + millis;
        wakingTimes.put(Thread.currentThread(), wakingTime);
        try {
            while (isAnyThreadBusy() || Collections.min(wakingTimes.values()) < wakingTime) {
                game.leaveIfOver();
                wait(1);
            }
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            game.pass(Math.max(0, wakingTime - game.pass(0)));
        } finally {
            wakingTimes.remove(Thread.currentThread());
        }
    }

    private boolean isAnyThreadBusy() {
        for (Thread thread : Watchdog.threads()) {
            Thread.State state = thread.getState();
            boolean isBusy = state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED;
            if (isBusy && !wakingTimes.containsKey(thread)) {
                return true;
            }
        }
        return false;
    }
}
