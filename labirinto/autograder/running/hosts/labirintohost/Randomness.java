package labirintohost;

import java.security.SecureRandom;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** Replacements for the sources of random numbers, which all follow the game's seed. */
public final class Randomness {
    private Randomness() {}

    public static double random() {
        return Game.current().rng.nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, Game.current().rng);
    }

    public static void shuffle(List<?> list, Random random) {
        Collections.shuffle(
                list, random instanceof ThreadLocalRandom ? Game.current().rng : random);
    }

    public static int nextInt(ThreadLocalRandom unused, int bound) {
        return Game.current().rng.nextInt(bound);
    }

    public static int nextInt(ThreadLocalRandom unused, int origin, int bound) {
        return origin + nextInt(unused, bound - origin);
    }

    public static double nextDouble(ThreadLocalRandom unused) {
        return random();
    }

    public static boolean nextBoolean(ThreadLocalRandom unused) {
        return Game.current().rng.nextBoolean();
    }

    /** What `new Random` makes. */
    public static final class Seeded extends Random {
        private static final long serialVersionUID = 1L;

        public Seeded() {
            this(Game.current().rng.nextLong());
        }

        public Seeded(long seed) {
            super(seed);
        }
    }

    /** What `new SecureRandom` makes. */
    public static final class Insecure extends SecureRandom {
        private static final long serialVersionUID = 1L;

        public Insecure() {}

        public Insecure(byte[] seed) {}

        @Override
        public void nextBytes(byte[] bytes) {
            Game.current().rng.nextBytes(bytes);
        }
    }
}
