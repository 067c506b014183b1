package occam.core;

/** Argument checks that NaN does not pass. Each returns its value. */
public final class Require {
    private Require() {}

    /** Requires a finite number above zero. */
    public static double positive(String name, double value) {
        if (!(value > 0 && Double.isFinite(value))) {
            throw new InvalidInputException("%s must be a finite number above 0, not %s.", name, value);
        }
        return value;
    }

    /** Requires a finite number that is zero or more. */
    public static double nonNegative(String name, double value) {
        if (!(value >= 0 && Double.isFinite(value))) {
            throw new InvalidInputException("%s must be a finite number, 0 or more, not %s.", name, value);
        }
        return value;
    }

    /** Requires a number strictly between zero and one. */
    public static double fraction(String name, double value) {
        if (!(value > 0 && value < 1)) {
            throw new InvalidInputException("%s must be above 0 and below 1, not %s.", name, value);
        }
        return value;
    }

    /** Requires a whole number no smaller than {@code least}. */
    public static int atLeast(String name, int value, int least) {
        if (value < least) {
            throw new InvalidInputException("%s must be at least %d, not %d.", name, least, value);
        }
        return value;
    }
}
