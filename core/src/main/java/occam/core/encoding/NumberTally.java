package occam.core.encoding;

/** The mean of a numeric column, and whether it takes enough distinct values for a polynomial. */
final class NumberTally {
    private final double[] distinct = new double[Powers.MAX_DEGREE + 1];
    private int distinctCount;
    private long present;
    long missing;
    double mean;

    /** Counts a first batch. Summing around its first value keeps the mean exact for a constant, and accurate. */
    void count(double[] values, int[] rows) {
        double sum = 0;
        for (int row : rows) {
            if (Double.isNaN(values[row])) {
                missing++;
            } else {
                see(values[row]);
                sum += values[row] - distinct[0];
                present++;
            }
        }
        mean = present == 0 ? 0 : distinct[0] + sum / present;
    }

    void add(NumberTally other) {
        present += other.present;
        missing += other.missing;
        if (other.present > 0) {
            mean += (other.mean - mean) * ((double) other.present / present);
        }
        for (int i = 0; i < other.distinctCount; i++) {
            see(other.distinct[i]);
        }
    }

    /** Returns the number of distinct values, counting no further than one above the highest degree. */
    int distinct() {
        return distinctCount;
    }

    private void see(double value) {
        if (distinctCount == distinct.length) {
            return;
        }
        for (int i = 0; i < distinctCount; i++) {
            if (distinct[i] == value) {
                return;
            }
        }
        distinct[distinctCount++] = value;
    }
}
