package occam.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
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

    private final Partitioning result;
    private final MultilevelFit fit;
    private final RowSample sample;
    private final Dataset data;
    private final List<List<PredictedRow>> blocks = new ArrayList<>();
    private final RowMeasure target;
    private final double[] means;
    private final Optional<PredictionCurve> curve;

    BlockRows(Partitioning result) {
        this.result = result;
        fit = result.fit();
        sample = new RowSample(
                result.data(), result.data().size(), Set.of(), fit.layout().width(), Execution.SERIAL);
        data = sample.data;
        fit.blocks().forEach(block -> blocks.add(new ArrayList<>()));
        int place = 0;
        for (int row = 0; row < data.size(); row++) {
            // The sample keeps the order of the fit's rows.
            while (result.data().sourceRow(place) != data.sourceRow(row)) {
                place++;
            }
            int block = fit.best().blockOf(place);
            Predictor predictor = fit.blocks().get(block).predictor();
            blocks.get(block).add(new PredictedRow(data, row, predictor.predict(NewRow.of(data.features(row)))));
        }
        int width = data.layout().width();
        means = Dense.tabulate(
                width, column -> DoubleStream.of(data.column(column)).average().orElse(0));
        target = RowMeasure.of(data.layout().target(), PredictedRow::observed);
        curve = PredictionCurve.of(
                result.model(), IntStream.range(0, width).boxed().toList());
    }

    Figure figure() {
        List<Plot> plots = new ArrayList<>();
        String column = result.options().by().column();
        boolean curveShowsRule =
                curve.isPresent() && curve.get().feature().column().equals(column);
        if (!curveShowsRule) {
            rule().ifPresent(plots::add);
        }
        String detail = "";
        if (curve.isPresent()) {
            RowMeasure across = curve.get().measure();
            plots.add(withTraces(across, (block, rows) -> curve.get().over(across.over(rows), block.predictor())));
            detail = " Lines are the blocks' regressions, with 95% predictive bands.";
        } else if (data.layout().width() > 0) {
            Series.first(MOST_COLUMNS, mostTelling()).forEach(each -> plots.add(adjusted(each)));
            detail = " The target is adjusted by the block's regression to hold the other features at their means."
                    + (data.layout().width() > MOST_COLUMNS ? " The features are those whose slopes differ most." : "");
        } else if (plots.isEmpty()) {
            plots.add(scatter(RowMeasure.PLACE, target));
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

    /** Returns the view in which the blocks lie apart, which free rows do not have. */
    private Optional<Plot> rule() {
        String column = result.options().by().column();
        return switch (result.options().by().kind()) {
            case ROWS -> Optional.empty();
            case ORDER -> Optional.of(alongOrder(RowMeasure.of(role(column))));
            case GROUPS -> Optional.of(byLevel(role(column)));
            case TREE -> betweenThresholds();
        };
    }

    private Plot alongOrder(RowMeasure order) {
        return data.layout().width() > 0
                ? scatter(order, target)
                : withTraces(order, (block, rows) -> order.forecasts(rows));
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
        return scatter(new RowMeasure(axis, row -> order.indexOf(codes[row.row()])), target);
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
        if (split.isEmpty() || curve.isPresent()) {
            return Optional.empty();
        }
        return Optional.of(scatter(feature(split.get(0)), split.size() > 1 ? feature(split.get(1)) : target));
    }

    /** Returns a partial residual plot: along one feature the blocks would otherwise hide in the others' scatter. */
    private Plot adjusted(int column) {
        double[] others = new double[data.size()];
        List<Mark> lines = new ArrayList<>();
        RowMeasure across = feature(column);
        RowMeasure up = RowMeasure.of(data.layout().target() + ", adjusted", row -> row.observed() - others[row.row()]);
        for (int block = 0; block < blocks.size(); block++) {
            double[] slopes = Series.of(fit.blocks().get(block).coefficients(), Distribution::mean);
            slopes[column] = 0;
            for (PredictedRow row : blocks.get(block)) {
                others[row.row()] = IntStream.range(0, slopes.length)
                        .mapToDouble(j -> slopes[j] * (row.value(j) - means[j]))
                        .sum();
            }
            List<PredictedRow> sorted = across.sorted(blocks.get(block));
            List<PredictedRow> ends = sorted.isEmpty() ? sorted : List.of(sorted.get(0), sorted.get(sorted.size() - 1));
            double[] heights = Series.of(ends, row -> row.predicted() - others[row.row()]);
            lines.add(Mark.line(style(block), across.over(ends), heights));
        }
        return scatter(across, up).with(lines);
    }

    private Plot withTraces(RowMeasure across, BiFunction<BlockFit, List<PredictedRow>, Trace> trace) {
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

    private Plot scatter(RowMeasure across, RowMeasure up) {
        int crowd = (data.layout().width() > 1 ? 2 : 1) * data.size();
        Plot plot = Plot.of(across.axis(), up.axis());
        for (int block = 0; block < blocks.size(); block++) {
            plot = plot.with(
                    Mark.points(style(block), across.over(blocks.get(block)), up.over(blocks.get(block)), crowd));
        }
        return plot;
    }

    private Style style(int block) {
        String rule = fit.best().rules().get(block);
        return Style.series(block).named("Block " + (block + 1) + (rule.isEmpty() ? "" : ": " + rule));
    }

    private RowMeasure feature(int column) {
        return RowMeasure.of(result.model().encoding(), column);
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
