package occam.report.html;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import occam.core.data.Role;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.Exponentiated;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.pipeline.model.Model;
import occam.report.plot.Axis;

/**
 * The one column of numbers that a model's predictions depend on, so that they can be drawn as a curve along it.
 *
 * @param column where it stands among the encoded columns
 */
record PredictionCurve(Model model, int column) {
    private static final int POINTS = 120;

    /** Returns nothing unless these encoded columns all follow from a single number, perhaps as its powers. */
    static Optional<PredictionCurve> of(Model model, Collection<Integer> columns) {
        Encoding encoding = model.encoding();
        List<String> inputs = encoding.encoder(columns, List.of()).inputs().stream()
                .map(Column::name)
                .toList();
        return encoding.features().stream()
                .filter(feature -> feature instanceof NumericFeature number && !number.flagged())
                .filter(feature -> inputs.equals(List.of(feature.name())))
                .findFirst()
                .map(feature -> new PredictionCurve(
                        model,
                        encoding.layout()
                                .columns()
                                .indexOf(feature.term().columns().get(0))));
    }

    /** Returns the axis of an encoded column, with dates on it if the table had them. */
    static Axis axis(Encoding encoding, int column) {
        String name = encoding.layout().columns().get(column);
        Feature feature = encoding.features().get(encoding.layout().termOf(column));
        boolean date = feature instanceof NumericFeature number
                && number.date()
                && number.name().equals(name);
        return date ? Axis.dates(name) : Axis.linear(name);
    }

    /** Returns the axis of a column that orders the rows. */
    static Axis axis(Role role) {
        return role.kind() == Role.Kind.DATE
                ? (role.levels().isEmpty() ? Axis.dates(role.column()) : Axis.dates(role.column(), role.dateStyle()))
                : Axis.linear(role.column());
    }

    String name() {
        return model.encoding().layout().columns().get(column);
    }

    Axis axis() {
        return axis(model.encoding(), column);
    }

    /** Returns the predictions at even steps over the range of x. */
    Trace over(double[] x, Predictor predictor) {
        var range = DoubleStream.of(x).summaryStatistics();
        double[] grid = Series.between(range.getMin(), range.getMax(), POINTS);
        // The grid and the curve are on the scale of the regression, whatever logarithms the model takes.
        Feature feature =
                model.encoding().features().get(model.encoding().layout().termOf(column));
        double[] given = feature instanceof NumericFeature number && number.logged()
                ? DoubleStream.of(grid).map(Math::exp).toArray()
                : grid;
        List<Distribution> forecasts = Model.of(model.encoding(), predictor, model.provenance())
                .predict(MemoryTable.builder().numbers(feature.name(), given).build())
                .stream()
                .map(Optional::orElseThrow)
                .map(forecast -> forecast instanceof Exponentiated positive ? positive.logarithm() : forecast)
                .toList();
        return new Trace(grid, forecasts);
    }
}
