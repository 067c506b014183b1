package occam.selection.suspect;

import java.util.List;
import java.util.function.UnaryOperator;
import occam.core.data.Cycle;
import occam.core.data.Dataset;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** What a form of the noise roughly leaves of residuals. A strong one hides weaker ones, which matter all the more once it is allowed for. */
public final class Leftover {
    /** Rows that a model fits exactly count for no more than so many others. */
    private static final double MOST_PRECISE = 1000;

    private Leftover() {}

    /** Returns what these forms leave, in units of its own sd. */
    static Residuals of(List<Suspect> forms, Residuals residuals) {
        Residuals left = residuals;
        for (Suspect form : forms) {
            left = left.changed(without(form, residuals.rows()))
                    .changed(values -> Dense.scale(Dense.unit(values), Math.sqrt(values.length)));
        }
        return left;
    }

    /** Returns errors less those that the rows share under these forms. */
    public static double[] unshared(double[] errors, List<Suspect> forms, Dataset rows) {
        double[] left = errors;
        for (Suspect form : forms) {
            left = form.noise().kind() == Noise.Kind.VARIANCE
                    ? left
                    : without(form, rows).apply(left);
        }
        return left;
    }

    /** Returns the precisions of such errors beyond their weights, against a row of the mean variance. They are 1 unless a form is a variance. */
    public static double[] precisions(double[] errors, double[] weights, List<Suspect> forms, Dataset rows) {
        Groups bins = forms.stream()
                .filter(form -> form.noise().kind() == Noise.Kind.VARIANCE)
                .findAny()
                .map(form -> Groups.binned(form.axes().get(0).values().apply(rows)))
                .orElseGet(() -> new Groups(new int[errors.length], 1));
        double[] squares = bins.means(i -> weights[i] * errors[i] * errors[i]);
        double mean = Vector.mean(Dense.picked(squares, bins.ofRow));
        return Dense.tabulate(errors.length, i -> mean / Math.max(squares[bins.ofRow[i]], mean / MOST_PRECISE));
    }

    private static UnaryOperator<double[]> without(Suspect form, Dataset rows) {
        List<double[]> axes =
                form.axes().stream().map(axis -> axis.values().apply(rows)).toList();
        Noise noise = form.noise().parts().get(0);
        return switch (noise.kind()) {
            case VARIANCE -> evened(Groups.binned(axes.get(0)));
            case CLUSTERS, BATCHES, CELLS -> less(form.groups(rows));

            case FIELD -> less(Crossings.cells(Groups.binned(axes.get(0)), Groups.binned(axes.get(1))));
            case SEASON -> less(new Groups(new Cycle(noise.columns().get(1)).phases(axes.get(0))));
            case PANEL, AR1 -> innovations(form, rows);
            default -> UnaryOperator.identity();
        };
    }

    private static UnaryOperator<double[]> less(Groups groups) {
        return values -> Clusters.without(groups, values);
    }

    private static UnaryOperator<double[]> evened(Groups bins) {
        return values -> {
            double[] squares = bins.means(i -> values[i] * values[i]);
            return Dense.tabulate(
                    values.length, i -> values[i] / Math.sqrt(squares[bins.ofRow[i]] + Double.MIN_NORMAL));
        };
    }

    private static UnaryOperator<double[]> innovations(Suspect form, Dataset rows) {
        Groups units = Persistence.units(form.noise(), form.axes(), rows);
        int[] order = Persistence.order(form.noise(), form.axes(), rows);
        int[] previous = Panels.previous(units, order);
        return values -> Memory.less(Clusters.without(units, values), order, previous);
    }
}
