package occam.selection.suspect;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.Stretches;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** Finds batches of rows that no column labels. Without them, or with a series in their place, each step of the target is credited to the features that step with it. */
final class Stacks {
    /** The nats a row that a correlation of 0.2 with the row before gains. */
    private static final double DRIFT = 0.02;

    /** A column jumps if its chi-square between the batches is this far beyond chance. */
    private static final double JUMPS = 15;

    private Stacks() {}

    static Optional<Suspect> in(Residuals residuals) {
        Dataset rows = residuals.rows();
        Layout layout = rows.layout();
        List<double[]> used = residuals.straightNames().stream()
                .map(layout::named)
                .filter(Term::isNumber)
                .map(term -> rows.column(layout.columnsOf(term.name())[0]))
                .filter(column -> !Axes.goesOneWay(column))
                .toList();
        if (!Stretches.showIn(used) || Rankings.areSorted(residuals) || Rankings.areMeasured(residuals)) {
            return Optional.empty();
        }
        Stretches found = Stretches.in(rows);
        Groups batches = new Groups(found.codes(rows));

        if (batches.count() == 1 || batches.count() > Stretches.MOST || areLabelled(batches, residuals.axes())) {
            return Optional.empty();
        }
        Set<String> imitators =
                residuals.imitators((term, column) -> Clusters.share(batches, column) > JUMPS / rows.size());
        List<double[]> left = residuals.without(imitators, residuals.left());
        List<double[]> jumping = residuals.axes().numbers.stream()
                .filter(column -> !column.isInOrder())
                .map(Axes.Column::values)
                .filter(values -> Clusters.share(batches, values) > JUMPS / rows.size())
                .limit(Clock.MOST_NUMBERS)
                .toList();
        if (jumping.isEmpty()
                || inflation(batches, used, left) < 1
                || drift(batches, jumping)
                || areSmooth(
                        batches, Stream.concat(jumping.stream(), left.stream()).toList())) {
            return Optional.empty();
        }
        double promise = Clusters.promise(batches, left, residuals.charge());
        String sign = "the errors differ between " + batches.count() + " batches of rows (features jump at data row"
                + (batches.count() > 2 ? "s " : " ")
                + Words.listed(found.starts().stream().map(Words::spelling).toList(), ", ") + ")";

        List<Suspect.Axis> axes = List.of(new Suspect.Axis(Stretches.ROLE, found::codes));
        return promise > 0
                ? Optional.of(new Suspect(Noise.BATCHES, axes, promise, 0, 1, sign, imitators))
                : Optional.empty();
    }

    /** A column that the batches fix, or that fixes them, is their label. */
    private static boolean areLabelled(Groups batches, Axes axes) {
        double[] codes = Dense.picked(batches.values, batches.ofRow);
        return Stream.of(axes.lost, axes.categories, axes.numbers)
                .flatMap(List::stream)
                .anyMatch(column -> Clusters.fixes(batches, column.values())
                        || (column.repeats() && Clusters.fixes(column.groups(), codes)));
    }

    /** Returns about the most that they add to a slope's variance, over what it has without them (Moulton's factor less 1). */
    private static double inflation(Groups batches, List<double[]> features, List<double[]> left) {
        ToDoubleFunction<List<double[]>> share = columns -> columns.stream()
                .mapToDouble(column -> Clusters.share(batches, column))
                .max()
                .orElse(0);
        return batches.chanceOfSharing()
                * batches.ofRow.length
                * Math.max(0, share.applyAsDouble(features))
                * share.applyAsDouble(left);
    }

    /** If features still drift within the batches, their jumps were those of a series. */
    private static boolean drift(Groups batches, List<double[]> features) {
        int[] order = IntStream.range(0, batches.ofRow.length).toArray();
        return Memory.of(features.stream().map(batches::within).toList(), order, row -> true)
                        .ofLast()
                > features.size() * (Suspect.MARGIN + DRIFT * order.length);
    }

    /** In a ranking, a cubic down the rows fits as well as any steps do. */
    private static boolean areSmooth(Groups batches, List<double[]> columns) {
        int rows = batches.ofRow.length;
        DoubleUnaryOperator[] legendre = {t -> t, t -> t * t, t -> 5 * t * t * t - 3 * t};
        List<double[]> trends = Arrays.stream(legendre)
                .map(each -> Dense.unit(Dense.tabulate(rows, i -> each.applyAsDouble((2 * i + 1.0) / rows - 1))))
                .toList();
        double lead = 0;
        for (double[] column : columns) {
            double[] values = Dense.unit(column);
            double smooth = trends.stream()
                    .mapToDouble(trend -> Math.pow(Vector.dot(trend, values, rows), 2))
                    .sum();
            lead += Clusters.share(batches, values) - (smooth - (double) trends.size() / rows);
        }
        return lead * rows < 2 * Suspect.MARGIN;
    }
}
