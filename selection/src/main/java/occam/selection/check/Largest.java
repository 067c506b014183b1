package occam.selection.check;

import java.util.Arrays;

/** The largest values of sign × x, the largest first. */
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
                int place = values.length - 1;
                for (; place > 0 && values[place - 1] < sign * value; place--) {
                    values[place] = values[place - 1];
                }
                values[place] = sign * value;
                floor = values[values.length - 1];
            }
        }
    }

    synchronized double[] values() {
        return values.clone();
    }
}
