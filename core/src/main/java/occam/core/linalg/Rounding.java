package occam.core.linalg;

/** What double precision can resolve in cross-products. Each is a share of something, so none carries units. */
public final class Rounding {
    /** Cross-products are good to this share of a column's squared length, with a margin for sums over many rows. */
    public static final double PRODUCTS = 1e-13;

    /** With this share left a column is a combination of others: its own rounding, and that of one copy of it. */
    public static final double DEPENDENT = 2 * PRODUCTS;

    /** The same for a factor that is updated along a search, which gathers more rounding than one factoring does. */
    public static final double DEPENDENT_AFTER_UPDATES = 1e-10;

    /** A search holds 1 − R² here, ten times clear of its rounding, so that exact models tie and the smallest wins. */
    public static final double EXACT_FIT = 1e-12;

    /** A column whose sd is below this share of its mean differs in its last two or three bits alone. */
    public static final double CONSTANT = 1e-15;

    private Rounding() {}
}
