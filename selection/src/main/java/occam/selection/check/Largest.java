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
                int place = 0;
                for (int left = values.length; left > 1; left -= left / 2) {
                    place += values[place + left / 2 - 1] >= sign * value ? left / 2 : 0;
                }
                System.arraycopy(values, place, values, place + 1, values.length - 1 - place);
                values[place] = sign * value;
                floor = values[values.length - 1];
            }
        }
    }

    synchronized double[] values() {
        return values.clone();
    }
}
