package occam.core.probability;

/**
 * The standard Student-t distribution as Taylor series about a grid of points, each made when first needed. The
 * thousands of components of a pooled forecast then share a few incomplete beta functions. For one thread.
 */
final class StudentSeries {
    private static final double SPACING = 0.25;
    private static final int POINTS_A_SIDE = 32;

    /** The radius of convergence is at least 1 and an offset at most 1/8, so the next term is below rounding. */
    private static final int TERMS = 18;

    private final StudentT standard;
    private final double[][] expansions = new double[2 * POINTS_A_SIDE + 1][];

    StudentSeries(double degreesOfFreedom) {
        standard = new StudentT(0, 1, degreesOfFreedom);
    }

    static boolean covers(StudentT t, double x) {
        return t.degreesOfFreedom() >= 1 && Math.abs(x - t.location()) <= SPACING * POINTS_A_SIDE * t.scale();
    }

    /** Returns the distribution function at z, or its derivative, the density. */
    double at(double z, boolean derivative) {
        int point = (int) Math.rint(z / SPACING);
        if (expansions[point + POINTS_A_SIDE] == null) {
            expansions[point + POINTS_A_SIDE] = expand(point * SPACING);
        }
        double[] coefficients = expansions[point + POINTS_A_SIDE];
        double offset = z - point * SPACING;
        double sum = 0;
        for (int k = TERMS; k >= (derivative ? 1 : 0); k--) {
            sum = sum * offset + (derivative ? k : 1) * coefficients[k];
        }
        return sum;
    }

    /** The density obeys (1 + z²/ν) f′ = −(1 + 1/ν) z f, which gives each coefficient from the two before it. */
    private double[] expand(double z) {
        double u = 1 / standard.degreesOfFreedom();
        double[] coefficients = new double[TERMS + 1];
        coefficients[0] = standard.cumulative(z);
        double previous = 0;
        double current = standard.density(z);
        for (int k = 0; k < TERMS; k++) {
            coefficients[k + 1] = current / (k + 1);
            double next = -((1 + u + 2 * u * k) * z * current + (1 + u * k) * previous) / ((1 + u * z * z) * (k + 1));
            previous = current;
            current = next;
        }
        return coefficients;
    }
}
