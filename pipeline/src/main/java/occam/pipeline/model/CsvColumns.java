package occam.pipeline.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Layout;
import occam.core.encoding.Encoding;
import occam.core.encoding.Names;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.family.Family;
import occam.core.family.Response;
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

    static CsvColumns forecasts(Model asked, double level, boolean flags, boolean explained) {
        Family family = asked.response().map(Response::family).orElse(Family.GAUSSIAN);
        List<String> labels = asked.response().map(Response::labels).orElse(List.of());
        // A label has no interval, but its probability has.
        boolean chance = family.hasOdds() && !family.hasManyClasses();
        Model model = chance ? asked.withInterval(IntervalOf.MEAN) : asked;
        List<String> names = new ArrayList<>(
                family.hasManyClasses()
                        ? Stream.concat(Stream.of("class"), labels.stream().map(label -> "probability=" + label))
                                .toList()
                        : chance ? List.of("probability", "lower", "upper") : List.of("mean", "sd", "lower", "upper"));
        if (flags) {
            names.add("flags");
        }
        Optional<Explainer> explainer = explained ? Optional.of(new Explainer(model)) : Optional.empty();
        explainer.ifPresent(own -> own.outputs.forEach(output -> {
            names.add("baseline" + output);
            own.columns.forEach(column -> names.add("effect:" + column + output));
        }));
        return new CsvColumns(names, model.reader(), List.of(), (rows, row, lines) -> {
            Optional<EncodedRows.Scored> scored = rows.scored(model, row, model.isStrict());
            Optional<Forecast> whole = scored.map(EncodedRows.Scored::forecast);
            Optional<Distribution> forecast = whole.map(Forecast::distribution);
            if (family.hasManyClasses()) {
                lines.text(forecast.map(classes -> labels.get((int) classes.mode()))
                        .orElse(""));
                IntStream.range(0, labels.size())
                        .forEach(c -> lines.number(
                                forecast.map(classes -> classes.massAt(c)).orElse(Double.NaN)));
            } else {
                Optional<Interval> interval = forecast.map(distribution -> distribution.interval(level));
                lines.number(forecast.map(Distribution::mean).orElse(Double.NaN));
                if (!chance) {
                    lines.number(forecast.map(Distribution::sd).orElse(Double.NaN));
                }
                lines.number(interval.map(Interval::lower).orElse(Double.NaN));
                lines.number(interval.map(Interval::upper).orElse(Double.NaN));
            }
            if (flags) {
                lines.text(whole.map(CsvColumns::flags).orElse("unscored"));
            }
            explainer.ifPresent(own -> explain(own, scored, lines));
        });
    }

    private static void explain(Explainer explainer, Optional<EncodedRows.Scored> scored, CsvLines lines) {
        IntStream.range(0, explainer.outputs.size())
                .mapToObj(output -> scored.map(row -> explainer.explain(row, output)))
                .forEach(found -> {
                    lines.number(found.map(Breakdown::baseline).orElse(Double.NaN));
                    explainer.columns.forEach(column -> lines.number(
                            found.map(own -> own.parts().get(column)).orElse(Double.NaN)));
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
        Encoding encoding = model.transformer().encoding;
        Layout layout = encoding.layout();
        Names inTable = model.encoding().columnsIn(table.names());
        Set<String> selected = Set.copyOf(model.selected());
        for (int term = 0; term < layout.terms().size(); term++) {
            Feature feature = encoding.features().get(term);
            if (!selected.contains(feature.name())) {
                continue;
            }
            String source = inTable.find(feature.name()).orElse(feature.name());
            int[] columns = layout.columnsOf(term);
            int from = 0;
            if (!encoded
                    && feature.input()
                            .filter(input -> input.type() == Column.Type.LABEL)
                            .isPresent()) {
                from = columns.length - (feature instanceof CategoricalFeature category && category.flagged() ? 1 : 0);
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
