package occam.core.probability;

import occam.core.InvalidInputException;
import occam.core.linalg.Vector;

/**
 * A function that is straight between its knots.
 *
 * @param knots in ascending order
 * @param values its value at each
 */
public record Ramp(Vector knots, Vector values) {
    /** Checks the knots. */
    public Ramp {
        values.requireSize("values", knots.size());
        for (int k = 1; k < knots.size(); k++) {
            if (!(knots.get(k) > knots.get(k - 1))) {
                throw new InvalidInputException("knots should ascend.");
            }
        }
    }

    /** Returns its value, which stays the same beyond the outer knots. */
    public double at(double x) {
        int above = 0;
        while (above < knots.size() && knots.get(above) < x) {
            above++;
        }
        if (above == 0 || above == knots.size()) {
            return knots.size() == 0 ? 0 : values.get(Math.max(0, above - 1));
        }
        double share = (x - knots.get(above - 1)) / (knots.get(above) - knots.get(above - 1));
        return values.get(above - 1) + share * (values.get(above) - values.get(above - 1));
    }
}
