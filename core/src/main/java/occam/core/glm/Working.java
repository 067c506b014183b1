package occam.core.glm;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.linalg.Dense;

/**
 * The weighted regression whose log likelihood is a family's to second order, along one link with the others held: the
 * target is z = η + (y − μ)/W, and its noise has precision W. The features are less their {@link Glm#centre}.
 */
public final class Working implements Serializable {
    private static final long serialVersionUID = 1L;
    static final String WEIGHT = "working weight";
    /** A row that is badly missed has next to no curvature, and its z would swamp the sum of squares. */
    static final double LEAST_WEIGHT = 1e-6;

    private final Layout layout;
    private final Point point;
    private final double[] own;
    private final int output;

    /**
     * Expands at a point that has every column.
     *
     * @param own the link's weights, in the point's order of columns
     * @param output which link, or −1 for the first class's, which lowers all the log odds
     */
    Working(Layout layout, Point point, double[] own, int output) {
        this.layout = new Layout(layout.target(), layout.terms(), List.of(Role.number(WEIGHT)));
        this.point = point;
        this.own = own;
        this.output = output;
    }

    Layout layout() {
        return layout;
    }

    Dataset rows(RowBlock block) {
        RowBlock.Slopes slopes = new RowBlock.Slopes(block, point);
        int size = block.target.length;
        double[] gradient = new double[size];
        double[] weights = new double[size];
        for (int c = 0; c < slopes.gradient.length; c++) {
            Dense.addScaled(gradient, direction(c), slopes.gradient[c], size);
            for (int d = 0; d < slopes.gradient.length; d++) {
                Dense.addScaled(weights, direction(c) * direction(d), slopes.curvature[Dense.pair(c, d)], size);
            }
        }
        double[] z = Dense.addCombination(
                new double[size],
                own,
                Arrays.stream(point.columns).mapToObj(j -> block.columns[j]).toArray(double[][]::new));
        for (int i = 0; i < size; i++) {
            weights[i] = Math.max(weights[i], LEAST_WEIGHT * block.weight(i));
            z[i] += gradient[i] / weights[i];
        }
        double[][] columns = Arrays.copyOf(block.columns, layout.width() + 2);
        columns[layout.width()] = z;
        columns[layout.width() + 1] = weights;
        return Dataset.wrap(layout, columns, new long[size]);
    }

    private double direction(int c) {
        return output < 0 ? -1 : output == c ? 1 : 0;
    }
}
