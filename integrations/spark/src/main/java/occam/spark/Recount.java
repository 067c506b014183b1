package occam.spark;

import occam.core.InvalidInputException;
import occam.core.stats.Statistics;

/**
 * Sums by which a later pass shows that it read the rows of the first. Spark computes a DataFrame anew for each job, and
 * a sample, a limit or a changing source may then give others. They are the number of rows and, for each feature and
 * the label, its weighted deviations from the first pass's mean, alone and times the label's.
 */
final class Recount {
    /** Shares of a column's sd and of its mean, far above what adding in another order changes. */
    private static final double OF_SD = 1e-7;

    private static final double OF_MEAN = 1e-9;

    private Recount() {}

    static double[] empty(Statistics first) {
        return new double[2 * first.layout().width() + 3];
    }

    static void add(double[] sums, Statistics first, double[] features, double label, double weight) {
        double ofLabel = label - first.mean(features.length);
        sums[0]++;
        for (int j = 0; j <= features.length; j++) {
            double deviation =
                    weight / first.meanWeight() * (j < features.length ? features[j] - first.mean(j) : ofLabel);
            sums[2 * j + 1] += deviation;
            sums[2 * j + 2] += deviation * ofLabel;
        }
    }

    /** Counts a row that the first pass cannot have held. */
    static void addStranger(double[] sums) {
        sums[0]++;
        sums[1] = Double.NaN;
    }

    static void requireSame(double[] sums, Statistics first) {
        int label = first.layout().width();
        double rows = (double) first.rows();
        boolean same = sums[0] == rows;
        for (int j = 0; j <= label; j++) {
            double slack = rows * (OF_SD * sd(first, j) + OF_MEAN * Math.abs(first.mean(j)));
            same &= Math.abs(sums[2 * j + 1]) <= slack
                    && Math.abs(sums[2 * j + 2] - first.centred(j, label)) <= slack * sd(first, label);
        }
        if (!same) {
            throw new InvalidInputException(
                    "The DataFrame gave other rows when it was read again (%,d usable ones, after %,d at first). It"
                            + " may hold a sample, a limit or a random function, or its source may have changed."
                            + " Call checkpoint() on it, or write it out and read it back.",
                    (long) sums[0], first.rows());
        }
    }

    private static double sd(Statistics first, int column) {
        return Math.sqrt(Math.max(0, first.centred(column, column)) / (double) first.rows());
    }
}
