package occam.core.encoding.feature;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Term;
import occam.core.encoding.labels.LabelIndex;
import occam.core.linalg.Vector;
import occam.core.table.Column;

/**
 * Numbers that are looked up by a label, such as the effects of very many levels. Any other label gets 0.
 *
 * @param column the table's column
 * @param columns the names of the encoded columns
 * @param levels the labels, of which an empty one stands for a missing cell
 * @param values by encoded column, one for each level. Without any, every row gets 0.
 */
@Saved("lookup")
public record LookupFeature(String name, String column, List<String> columns, List<String> levels, List<Vector> values)
        implements Feature {
    /** Checks that the sizes agree. */
    public LookupFeature {
        columns = List.copyOf(columns);
        levels = List.copyOf(levels);
        values = List.copyOf(values);
        if (columns.isEmpty() || !(values.isEmpty() || values.size() == columns.size())) {
            throw new InvalidInputException("Feature \"%s\" needs columns, and values for each or for none.", name);
        }
        for (Vector each : values) {
            each.requireSize("values", levels.size());
        }
    }

    @Override
    public Term term() {
        return new Term(name, columns, List.of());
    }

    @Override
    public Optional<Column> input() {
        return Optional.of(new Column(column, Column.Type.LABEL));
    }

    @Override
    public String describe() {
        return String.format(Locale.ROOT, "%,d levels", levels.size());
    }

    @Override
    public TermEncoder encoder(int first, ToIntFunction<String> placeOf) {
        LabelIndex index = new LabelIndex(values.isEmpty() ? List.of() : levels);
        return (cells, input, rows, encoded, unseen) -> {
            IntStream.range(0, columns.size()).forEach(c -> encoded[first + c] = new double[rows.length]);
            for (int i = 0; i < rows.length && !values.isEmpty(); i++) {
                String label = cells.text(input)[rows[i]];
                int level = label == null ? index.find("") : unseen.find(index, column, label, rows[i]);
                for (int c = 0; c < values.size() && level >= 0; c++) {
                    encoded[first + c][i] = values.get(c).get(level);
                }
            }
        };
    }
}
