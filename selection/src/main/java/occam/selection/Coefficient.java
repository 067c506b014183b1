package occam.selection;

/**
 * The posterior moments of one column's coefficient, in the user's units.
 *
 * @param feature the feature that the column belongs to
 * @param mean over all models, counting 0 in those that leave the feature out
 * @param sd likewise
 * @param meanIfIncluded over the models that hold the feature, or 0 if none does
 * @param sdIfIncluded likewise
 */
public record Coefficient(String feature, double mean, double sd, double meanIfIncluded, double sdIfIncluded) {
    static Coefficient of(String feature, double inclusion, double first, double second) {
        double given = inclusion > 1e-290 ? 1 / inclusion : 0;
        return new Coefficient(feature, first, sd(first, second), first * given, sd(first * given, second * given));
    }

    private static double sd(double first, double second) {
        return Math.sqrt(Math.max(0, second - first * first));
    }
}
