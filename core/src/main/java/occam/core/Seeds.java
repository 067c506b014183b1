package occam.core;

import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.XoRoShiRo128PlusPlus;

/** Independent random streams from one seed, so that results do not depend on which thread runs what. */
public final class Seeds {
    /** The seed used when the user gives none. */
    public static final long DEFAULT = 1;

    private Seeds() {}

    /** Returns a new generator for the numbered stream. */
    public static UniformRandomProvider generator(long seed, long stream) {
        long state = derive(seed, stream);
        return new XoRoShiRo128PlusPlus(state, derive(state, stream));
    }

    /** Returns a seed for the numbered part of a job. */
    public static long derive(long seed, long part) {
        return mix(mix(seed) + part);
    }

    /** One step of SplitMix64 (Steele, Lea and Flood 2014). */
    private static long mix(long value) {
        long z = value + 0x9e3779b97f4a7c15L;
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }
}
