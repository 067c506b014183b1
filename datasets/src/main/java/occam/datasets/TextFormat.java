package occam.datasets;

import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.Execution;
import occam.core.cells.Notation;
import occam.core.table.Table;
import occam.datasets.cells.MissingWords;
import occam.datasets.csv.Body;
import occam.datasets.grid.Dialect;
import occam.datasets.grid.GridTable;
import occam.datasets.source.Source;
import occam.datasets.source.Text;

/** Delimited text in any encoding. */
final class TextFormat implements FileFormat {
    @Override
    public boolean recognises(Source source) {
        return true;
    }

    @Override
    public Table read(Source source, ReadOptions options, Execution execution) throws IOException {
        return open(Text.ofFile(source.asUtf8(options.encoding())), options, execution);
    }

    static Table open(Text text, ReadOptions options, Execution execution) {
        return GridTable.open(dialect -> Body.of(text, dialect), dialect(options), execution);
    }

    static Dialect dialect(ReadOptions options) {
        Map<String, String> chosen = new LinkedHashMap<>(options.describe());
        chosen.entrySet().removeAll(ReadOptions.DEFAULTS.describe().entrySet());
        return new Dialect(
                options.separator() == Separator.AUTO ? Optional.empty() : Optional.of(options.separator().symbol),
                options.decimal() == DecimalMark.AUTO
                        ? Notation.Mark.UNKNOWN
                        : Notation.Mark.valueOf(options.decimal().name()),
                options.dates() == DateOrder.AUTO
                        ? Notation.Order.UNKNOWN
                        : Notation.Order.valueOf(options.dates().name()),
                options.header() == HeaderRow.AUTO ? Optional.empty() : Optional.of(options.header() == HeaderRow.YES),
                options.skip(),
                options.labelRows(),
                new MissingWords(options.na(), options.notNa(), options.naIn()),
                options.shortRows() == ShortRows.PAD,
                Collections.unmodifiableMap(chosen),
                other -> {
                    ReadOptions changed = options;
                    for (String option : List.of("na", "na-in", "not-na")) {
                        String words = other.get(option);
                        changed = words == null || chosen.containsKey(option) ? changed : changed.with(option, words);
                    }
                    return changed.equals(options) ? Optional.empty() : Optional.of(dialect(changed));
                });
    }
}
