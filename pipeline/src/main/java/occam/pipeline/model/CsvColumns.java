package occam.pipeline.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Require;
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
    /** Adds one row's cells to the lines, and what is doubtful in its forecast to the tally. */
    interface Writer {
        void write(EncodedRows rows, int row, CsvLines lines, ScoringTally tally);
    }

    static CsvColumns forecasts(Model asked, double level, boolean flags, boolean explained) {
        Require.fraction("--level", level);
        Family family = asked.response().map(Response::family).orElse(Family.GAUSSIAN);
        List<String> labels = asked.response().map(Response::labels).orElse(List.of());
        // A label has no interval, but its probability has.
        boolean chance = family.hasOdds() && !family.hasManyClasses();
        Model model = chance ? asked.withInterval(IntervalOf.MEAN) : asked;
        List<String> names = new ArrayList<>();
        if (family.hasManyClasses()) {
            names.add("class");
            labels.forEach(label -> names.add("probability=" + label));
        } else {
            names.addAll(chance ? List.of("probability", "lower", "upper") : List.of("mean", "sd", "lower", "upper"));
        }
        if (flags) {
            names.add("flags");
        }
        Optional<Explainer> explainer = explained ? Optional.of(new Explainer(model)) : Optional.empty();
        explainer.ifPresent(own -> own.outputs.forEach(output -> {
            names.add("baseline" + output);
            own.columns.forEach(column -> names.add("effect:" + column + output));
        }));
        return new CsvColumns(names, model.scorer().reader, List.of(), (rows, row, lines, tally) -> {
            RowScorer.Scored scored =
                    model.scorer().score(rows, row, model.isStrict()).orElse(null);
            if (scored == null) {
                names.forEach(name -> lines.text(name.equals("flags") ? "unscored" : ""));
                return;
            }
            tally.add(rows.position(row), scored.forecast());
            Distribution forecast = scored.forecast().distribution();
            if (family.hasManyClasses()) {
                lines.text(labels.get((int) forecast.mode()));
                IntStream.range(0, labels.size()).forEach(c -> lines.number(forecast.massAt(c)));
            } else {
                Interval interval = forecast.interval(level);
                lines.number(forecast.mean());
                if (!chance) {
                    lines.number(forecast.sd());
                }
                lines.number(interval.lower());
                lines.number(interval.upper());
            }
            if (flags) {
                lines.text(flags(scored.forecast()));
            }
            for (int output = 0;
                    explained && output < explainer.orElseThrow().outputs.size();
                    output++) {
                Breakdown found = explainer.orElseThrow().explain(scored, output);
                lines.number(found.baseline());
                found.parts().values().forEach(lines::number);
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
        RowReader reader = model.transformer().reader;
        Encoding encoding = reader.encoding;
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
                    cells.add((rows, row, lines, tally) -> lines.text(rows.extra(labels, row)));
                }
            } else if (!encoded
                    && feature instanceof NumericFeature number
                    && !number.logged()
                    && passed.contains(source)) {
                from = 1;
            }
            for (int column : Arrays.copyOfRange(columns, from, columns.length)) {
                names.add(layout.columns().get(column));
                cells.add((rows, row, lines, tally) -> lines.number(rows.value(column, row)));
            }
        }
        return new CsvColumns(
                names,
                reader,
                extra,
                (rows, row, lines, tally) -> cells.forEach(cell -> cell.write(rows, row, lines, tally)));
    }
}
