package occam.core.fit.noise;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/**
 * One part of a field: effects at the points of a coarse lattice and of a fine one, which are interpolated over triangles (as in Nychka et al.
 * 2015). A lattice's points have three colours, and each triangle has one of each. So number 3l + c is colour c of lattice l.
 *
 * @param roles the two coordinates
 * @param centre their medians
 * @param spread their interquartile ranges
 */
@Saved("tent")
public record Tent(
        @Saved.Role List<Integer> roles,
        Vector centre,
        @Saved.Positive Vector spread,
        int number) implements Piece {
    /** Each lattice's step, in spreads, and its part of the variance. */
    private static final double[] STEPS = {0.9, 0.3};

    private static final double[] SHARES = {0.65, 0.35};
    /** In spreads. Beyond it the field stays as it is, so that the points are few enough to be factored at each step of a fit. */
    private static final double REACH = 1.8;

    private static final int COLOURS = 3;

    /** Point (i, j) has the code i × this + j. */
    private static final double ROW_OF_POINTS = 1 << 20;

    /** Checks the sizes. */
    public Tent {
        roles = List.copyOf(roles);
        centre.requireSize("centre", 2);
        spread.requireSize("spread", 2);
        if (roles.size() != 2 || number < 0 || number >= COLOURS * STEPS.length) {
            throw new InvalidInputException(
                    "A tent needs two roles, and a number from 0 to %d.", COLOURS * STEPS.length - 1);
        }
    }

    /** Returns the parts of a field over two columns. */
    public static RandomEffects.Smooth field(Dataset data, List<String> columns) {
        List<double[]> sorted = columns.stream()
                .map(column -> Arrays.stream(data.role(column)).sorted().toArray())
                .toList();
        int last = data.size() - 1;
        Vector spread = Vector.tabulate(2, j -> {
            double[] values = sorted.get(j);
            if (values[0] == values[last]) {
                throw new InvalidInputException(
                        "\"%s\" is constant, so it spans no field. Take it out of --noise.", columns.get(j));
            }
            double middle = values[last - last / 4] - values[last / 4];
            return middle > 0 ? middle : values[last] - values[0];
        });
        List<Integer> roles = columns.stream().map(data.layout()::role).toList();
        Vector centre = Vector.tabulate(2, j -> sorted.get(j)[last / 2]);
        return new RandomEffects.Smooth(
                "field",
                IntStream.range(0, COLOURS * STEPS.length)
                        .<Piece>mapToObj(number -> new Tent(roles, centre, spread, number))
                        .toList());
    }

    @Override
    public double share() {
        return SHARES[number / COLOURS] / COLOURS;
    }

    /** A square's first corner, one beside it and the opposite one make the triangle, and i + j gives their colours. */
    @Override
    public double[][] at(double[][] values) {
        double[][] found = new double[2][values[0].length];
        for (int row = 0; row < found[0].length; row++) {
            double x = steps(values[0][row], 0);
            double y = steps(values[1][row], 1);
            double i = Math.floor(x);
            double j = Math.floor(y);
            double[] weights = {1 - Math.max(x - i, y - j), Math.abs((x - i) - (y - j)), Math.min(x - i, y - j)};
            int corner = Math.floorMod(number - (long) (i + j), COLOURS);
            found[0][row] = i * ROW_OF_POINTS
                    + j
                    + (corner == 0 ? 0 : corner == 2 ? ROW_OF_POINTS + 1 : x - i > y - j ? ROW_OF_POINTS : 1);
            found[1][row] = weights[corner] * Math.sqrt(COLOURS / Dense.squares(weights));
        }
        return found;
    }

    private double steps(double value, int axis) {
        return Math.max(-REACH, Math.min(REACH, (value - centre.get(axis)) / spread.get(axis)))
                / STEPS[number / COLOURS];
    }
}
