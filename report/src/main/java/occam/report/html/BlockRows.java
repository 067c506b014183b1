package occam.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.linalg.Dense;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.multilevel.BlockFit;
import occam.multilevel.MultilevelFit;
import occam.multilevel.gate.GatedPredictor;
import occam.multilevel.gate.TreeGate;
import occam.pipeline.Partitioning;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;

/** Draws the rows in their blocks' colours, along whichever columns show the blocks best. */
final class BlockRows {
    private static final int MOST_COLUMNS = 3;
    private static final int MOST_LEVELS = 18;

    /** Something to set the rows out along. */
    private record Measure(Axis axis, ToDoubleFunction<PredictedRow> value) {}

    private final Partitioning result;
    private final MultilevelFit fit;
    private final RowSample sample;
    private final Dataset data;
    private final List<List<PredictedRow>> blocks = new ArrayList<>();
    private final Measure target;
    private final double[] means;

    BlockRows(Partitioning result) {
        this.result = result;
        fit = result.fit();
        sample = new RowSample(
                result.data(), result.data().size(), Set.of(), fit.layout().width(), Execution.SERIAL);
        data = sample.data;
        fit.blocks().forEach(block -> blocks.add(new ArrayList<>()));
        for (int row = 0; row < data.size(); row++) {
            int block = fit.best().blockOf((int) sample.place(row));
            Predictor predictor = fit.blocks().get(block).predictor();
            blocks.get(block).add(new PredictedRow(data, row, predictor.predict(NewRow.of(data.features(row)))));
        }
        means = Dense.tabulate(
                data.layout().width(),
                column -> DoubleStream.of(data.column(column)).average().orElse(0));
        target = new Measure(Axis.linear(data.layout().target()), PredictedRow::observed);
    }

    Figure figure() {
        List<Plot> plots = new ArrayList<>();
        Optional<PredictionCurve> curve = curve();
        String column = result.options().by().column();
        boolean curveShowsRule = curve.map(along -> along.name().equals(column)).orElse(false);
        if (!curveShowsRule) {
            rule().ifPresent(plots::add);
        }
        String detail = "";
        if (curve.isPresent()) {
            plots.add(withCurves(curve.get()));
            detail = " Lines are the blocks' regressions, with 95% predictive bands.";
        } else if (data.layout().width() > 0) {
            Series.first(MOST_COLUMNS, mostTelling()).forEach(each -> plots.add(adjusted(each)));
            detail = " The target is adjusted by the block's regression to hold the other features at their means."
                    + (data.layout().width() > MOST_COLUMNS ? " The features are those whose slopes differ most." : "");
        } else if (plots.isEmpty()) {
            plots.add(scatter(new Measure(Axis.whole("Data row"), PredictedRow::number), target));
        }
        if (plots.size() == 3 && !column.isEmpty()) {
            plots.set(0, plots.get(0).widened(1.7));
        }
        return new Figure(
                "Rows by block", "Each row in its block of the best partition." + detail + sample.remark(), plots);
    }

    Figure residuals() {
        return RowFigures.residuals(
                blocks.stream().flatMap(List::stream).toList(), "the row's own block", sample.remark());
    }

    /** Returns the feature columns, first those whose slopes, per standard deviation, differ most between blocks. */
    List<Integer> mostTelling() {
        double[] contrasts = Dense.tabulate(data.layout().width(), this::contrast);
        return IntStream.range(0, contrasts.length)
                .boxed()
                .sorted(Comparator.comparingDouble(column -> -contrasts[column]))
                .toList();
    }

    private Optional<PredictionCurve> curve() {
        return PredictionCurve.of(
                result.model(),
                IntStream.range(0, data.layout().width()).boxed().toList());
    }

    /** Returns the view in which the blocks lie apart, which free rows do not have. */
    private Optional<Plot> rule() {
        String column = result.options().by().column();
        return switch (result.options().by().kind()) {
            case ROWS -> Optional.empty();
            case ORDER -> Optional.of(alongOrder(role(column)));
            case GROUPS -> Optional.of(byLevel(role(column)));
            case TREE -> betweenThresholds();
        };
    }

    private Plot alongOrder(Role role) {
        double[] values = data.role(role.column());
        Measure order = new Measure(PredictionCurve.axis(role), row -> values[row.row()]);
        if (data.layout().width() > 0) {
            return scatter(order, target);
        }
        return withTraces(order, (block, rows) -> {
            List<PredictedRow> sorted = rows.stream()
                    .sorted(Comparator.comparingDouble(order.value()))
                    .toList();
            return new Trace(
                    Series.of(sorted, order.value()),
                    sorted.stream().map(PredictedRow::forecast).toList());
        });
    }

    /** The levels of a block stand together. */
    private Plot byLevel(Role role) {
        double[] codes = data.role(role.column());
        List<Double> order = blocks.stream()
                .flatMap(rows -> rows.stream().map(row -> codes[row.row()]).sorted())
                .distinct()
                .toList();
        Axis axis = order.size() > MOST_LEVELS
                ? Axis.bare("Levels of " + role.column() + ", by block")
                : Axis.categories(order.stream()
                        .map(code -> role.levels().get(code.intValue()))
                        .toList());
        return scatter(new Measure(axis, row -> order.indexOf(codes[row.row()])), target);
    }

    private Optional<Plot> betweenThresholds() {
        if (!(fit.bestPredictor() instanceof GatedPredictor gated && gated.gate() instanceof TreeGate tree)) {
            return Optional.empty();
        }
        List<Integer> split = tree.leaves().stream()
                .flatMap(List::stream)
                .map(TreeGate.Condition::column)
                .distinct()
                .toList();
        if (split.isEmpty() || curve().isPresent()) {
            return Optional.empty();
        }
        return Optional.of(scatter(feature(split.get(0)), split.size() > 1 ? feature(split.get(1)) : target));
    }

    /** Returns a partial residual plot: along one feature the blocks would otherwise hide in the others' scatter. */
    private Plot adjusted(int column) {
        double[] others = new double[data.size()];
        List<Mark> lines = new ArrayList<>();
        Measure across = feature(column);
        for (int block = 0; block < blocks.size(); block++) {
            double[] slopes = Series.of(fit.blocks().get(block).coefficients(), Distribution::mean);
            slopes[column] = 0;
            for (PredictedRow row : blocks.get(block)) {
                others[row.row()] = IntStream.range(0, slopes.length)
                        .mapToDouble(j -> slopes[j] * (row.value(j) - means[j]))
                        .sum();
            }
            List<PredictedRow> sorted = blocks.get(block).stream()
                    .sorted(Comparator.comparingDouble(across.value()))
                    .toList();
            List<PredictedRow> ends = sorted.isEmpty() ? sorted : List.of(sorted.get(0), sorted.get(sorted.size() - 1));
            lines.add(Mark.line(
                    style(block),
                    Series.of(ends, across.value()),
                    Series.of(ends, row -> row.predicted() - others[row.row()])));
        }
        Measure up = new Measure(
                Axis.linear(data.layout().target() + ", adjusted"), row -> row.observed() - others[row.row()]);
        return scatter(across, up).with(lines);
    }

    private Plot withCurves(PredictionCurve curve) {
        Measure across = feature(curve.column());
        return withTraces(across, (block, rows) -> curve.over(Series.of(rows, across.value()), block.predictor()));
    }

    private Plot withTraces(Measure across, BiFunction<BlockFit, List<PredictedRow>, Trace> trace) {
        List<Mark> bands = new ArrayList<>();
        List<Mark> lines = new ArrayList<>();
        for (int block = 0; block < blocks.size(); block++) {
            if (!blocks.get(block).isEmpty()) {
                Trace own = trace.apply(fit.blocks().get(block), blocks.get(block));
                bands.add(own.band(Style.series(block)));
                lines.add(own.line(style(block)));
            }
        }
        return Plot.of(across.axis(), target.axis())
                .with(bands)
                .with(scatter(across, target).marks())
                .with(lines);
    }

    private Plot scatter(Measure across, Measure up) {
        return Plot.of(across.axis(), up.axis())
                .with(IntStream.range(0, blocks.size())
                        .mapToObj(block -> Mark.points(
                                style(block),
                                Series.of(blocks.get(block), across.value()),
                                Series.of(blocks.get(block), up.value()),
                                (data.layout().width() > 1 ? 2 : 1) * data.size()))
                        .toList());
    }

    private Style style(int block) {
        String rule = fit.best().rules().get(block);
        return Style.series(block).named("Block " + (block + 1) + (rule.isEmpty() ? "" : ": " + rule));
    }

    private Measure feature(int column) {
        return new Measure(PredictionCurve.axis(result.model().encoding(), column), row -> row.value(column));
    }

    private Role role(String column) {
        return data.layout().roles().get(data.layout().role(column));
    }

    private double contrast(int column) {
        double sd = Math.sqrt(DoubleStream.of(data.column(column))
                .map(x -> Math.pow(x - means[column], 2))
                .average()
                .orElse(0));
        var slopes = fit.blocks().stream()
                .mapToDouble(block -> block.coefficients().get(column).mean())
                .summaryStatistics();
        return sd * (fit.blockCount() == 1 ? Math.abs(slopes.getMax()) : slopes.getMax() - slopes.getMin());
    }
}
