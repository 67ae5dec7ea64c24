package cotejo;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Gives a program random numbers that its case's seed decides. After a build, chance.rs sends the program's
 * calls here, and puts this class among its own.
 */
public final class Chance {
    private static Random source = seeded(System.getenv("COTEJO_SEED"));

    private Chance() {}

    /** Starts the draws afresh, for a warm case. */
    static void restart(String seed) {
        source = seeded(seed);
    }

    /** With no seed, the numbers are really random. Seeds are mixed, since Random starts alike from 1 and from 2. */
    private static Random seeded(String seed) {
        if (seed == null || seed.isEmpty()) {
            return new Random();
        }
        return new Random(new SplittableRandom(Long.parseUnsignedLong(seed)).nextLong());
    }

    /** Stands in for `new Random()`. */
    public static Random newRandom() {
        return new Random(source.nextLong());
    }

    /** Stands in for Math.random. */
    public static double random() {
        return source.nextDouble();
    }

    /** Stands in for Collections.shuffle. */
    public static void shuffle(List<?> list) {
        Collections.shuffle(list, source);
    }
}
