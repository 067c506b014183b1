package occam.selection.check;

import java.util.Arrays;

/** The largest values of sign × x, in ascending order. */
final class Largest {
    private final double sign;
    private final double[] values;

    private double floor = Double.NEGATIVE_INFINITY;

    Largest(double sign, int depth) {
        this.sign = sign;
        this.values = new double[depth];
        Arrays.fill(values, floor);
    }

    synchronized void add(double[] column) {
        for (double value : column) {
            if (sign * value > floor) {
                int place = 0;
                for (; place + 1 < values.length && values[place + 1] < sign * value; place++) {
                    values[place] = values[place + 1];
                }
                values[place] = sign * value;
                floor = values[0];
            }
        }
    }

    /** Returns them, the largest first. */
    synchronized double[] first(int count) {
        double[] first = new double[count];
        for (int i = 0; i < count; i++) {
            first[i] = values[values.length - 1 - i];
        }
        return first;
    }
}
