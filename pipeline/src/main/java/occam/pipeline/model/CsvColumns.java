package occam.pipeline.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occam.core.data.Layout;
import occam.core.encoding.Names;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.table.Column;
import occam.core.table.Table;

/**
 * The columns that an export computes.
 *
 * @param extra the columns whose text is needed beside the encoded rows
 */
record CsvColumns(List<String> names, RowReader reader, List<Column> extra, Writer writer) {
    /** Adds one row's cells to the lines. */
    interface Writer {
        void write(EncodedRows rows, int row, CsvLines lines);
    }

    static CsvColumns forecasts(Model model, double level, boolean flags) {
        return new CsvColumns(
                flags ? List.of("mean", "sd", "lower", "upper", "flags") : List.of("mean", "sd", "lower", "upper"),
                model.reader(),
                List.of(),
                (rows, row, lines) -> {
                    Optional<Forecast> whole = rows.predict(model, row, model.isStrict());
                    Optional<Distribution> forecast = whole.map(Forecast::distribution);
                    Optional<Interval> interval = forecast.map(distribution -> distribution.interval(level));
                    lines.number(forecast.map(Distribution::mean).orElse(Double.NaN));
                    lines.number(forecast.map(Distribution::sd).orElse(Double.NaN));
                    lines.number(interval.map(Interval::lower).orElse(Double.NaN));
                    lines.number(interval.map(Interval::upper).orElse(Double.NaN));
                    if (flags) {
                        lines.text(whole.map(CsvColumns::flags).orElse("unscored"));
                    }
                });
    }

    private static String flags(Forecast forecast) {
        return Stream.of(
                        forecast.missing().stream().map(column -> "missing:" + column),
                        forecast.unseen().keySet().stream().map(column -> "unseen:" + column),
                        forecast.outside().stream().map(column -> "outside:" + column))
                .flatMap(flags -> flags)
                .collect(Collectors.joining(";"));
    }

    /** A feature that is passed through anyway is not written a second time. */
    static CsvColumns features(Model model, boolean encoded, Table table, Set<String> passed) {
        List<String> names = new ArrayList<>();
        List<Column> extra = new ArrayList<>();
        List<Writer> cells = new ArrayList<>();
        Layout layout = model.encoding().layout();
        Names inTable = model.encoding().columnsIn(table.names());
        Set<String> selected = Set.copyOf(model.selected());
        for (int term = 0; term < layout.terms().size(); term++) {
            Feature feature = model.encoding().features().get(term);
            if (!selected.contains(feature.name())) {
                continue;
            }
            String source = inTable.find(feature.name()).orElse(feature.name());
            int[] columns = layout.columnsOf(term);
            int from = 0;
            if (!encoded && feature instanceof CategoricalFeature category) {
                from = columns.length - (category.flagged() ? 1 : 0);
                if (!passed.contains(source)) {
                    int labels = extra.size();
                    names.add(feature.name());
                    extra.add(new Column(source, Column.Type.LABEL));
                    cells.add((rows, row, lines) -> lines.text(rows.extra(labels, row)));
                }
            } else if (!encoded
                    && feature instanceof NumericFeature number
                    && !number.logged()
                    && passed.contains(source)) {
                from = 1;
            }
            for (int column : Arrays.copyOfRange(columns, from, columns.length)) {
                names.add(layout.columns().get(column));
                cells.add((rows, row, lines) -> lines.number(rows.value(column, row)));
            }
        }
        return new CsvColumns(
                names,
                model.transformer().reader(),
                extra,
                (rows, row, lines) -> cells.forEach(cell -> cell.write(rows, row, lines)));
    }
}
