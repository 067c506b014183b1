package occam.report.html;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.Exponentiated;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.pipeline.model.Model;

/**
 * The one column of numbers that a model's predictions depend on, so that they can be drawn as a curve along it.
 *
 * @param column where it stands among the encoded columns
 */
record PredictionCurve(Model model, NumericFeature feature, int column) {
    private static final int POINTS = 120;

    /** Returns nothing unless these encoded columns all follow from a single number, perhaps as its powers. */
    static Optional<PredictionCurve> of(Model model, Collection<Integer> columns) {
        Encoding encoding = model.encoding();
        List<String> inputs = encoding.encoder(columns, List.of()).inputs().stream()
                .map(Column::name)
                .toList();
        for (Feature feature : encoding.features()) {
            if (feature instanceof NumericFeature number
                    && !number.flagged()
                    && inputs.equals(List.of(number.name()))) {
                return Optional.of(
                        new PredictionCurve(model, number, encoding.layout().columnsOf(number.name())[0]));
            }
        }
        return Optional.empty();
    }

    RowMeasure measure() {
        return RowMeasure.of(model.encoding(), column);
    }

    /** Returns the predictions at even steps over the range of x. */
    Trace over(double[] x, Predictor predictor) {
        var range = DoubleStream.of(x).summaryStatistics();
        double[] grid = Series.between(range.getMin(), range.getMax(), POINTS);
        // The grid and the curve are on the scale of the regression, whatever logarithms the model takes.
        double[] given = feature.logged() ? DoubleStream.of(grid).map(Math::exp).toArray() : grid;
        List<Distribution> forecasts = Model.of(model.encoding(), predictor, model.provenance())
                .predict(MemoryTable.builder().numbers(feature.name(), given).build())
                .stream()
                .map(Optional::orElseThrow)
                .map(forecast -> forecast instanceof Exponentiated positive ? positive.logarithm() : forecast)
                .toList();
        return new Trace(grid, forecasts);
    }
}
