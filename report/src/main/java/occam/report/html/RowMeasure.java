package occam.report.html;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import occam.core.data.Role;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.report.plot.Axis;

/** Something to set rows out along. */
record RowMeasure(Axis axis, ToDoubleFunction<PredictedRow> value) {
    static final RowMeasure PLACE = new RowMeasure(Axis.whole("Data row"), PredictedRow::number);

    static RowMeasure of(String label, ToDoubleFunction<PredictedRow> value) {
        return new RowMeasure(Axis.linear(label), value);
    }

    /** Returns an encoded column, with dates on its axis if the table had them. */
    static RowMeasure of(Encoding encoding, int column) {
        String name = encoding.layout().columns().get(column);
        Feature feature = encoding.features().get(encoding.layout().termOf(column));
        boolean date = feature instanceof NumericFeature number && number.date() && name.equals(number.name());
        return new RowMeasure(date ? Axis.dates(name) : Axis.linear(name), row -> row.value(column));
    }

    /** Returns a column that orders the rows. */
    static RowMeasure of(Role role) {
        String name = role.column();
        Axis axis = Axis.linear(name);
        if (role.kind() == Role.Kind.DATE) {
            axis = role.levels().isEmpty() ? Axis.dates(name) : Axis.dates(name, role.dateStyle());
        }
        return new RowMeasure(axis, row -> row.role(name));
    }

    double[] over(List<PredictedRow> rows) {
        return Series.of(rows, value);
    }

    List<PredictedRow> sorted(List<PredictedRow> rows) {
        return rows.stream().sorted(Comparator.comparingDouble(value)).toList();
    }

    /** Returns the rows' own forecasts, in this order. */
    Trace forecasts(List<PredictedRow> rows) {
        List<PredictedRow> sorted = sorted(rows);
        return new Trace(
                over(sorted), sorted.stream().map(PredictedRow::forecast).toList());
    }
}
