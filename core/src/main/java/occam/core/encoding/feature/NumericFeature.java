package occam.core.encoding.feature;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import occam.core.Saved;
import occam.core.data.Term;
import occam.core.table.Column;
import org.jspecify.annotations.Nullable;

/**
 * A number as it stands, or its logarithm.
 *
 * @param name the column
 * @param date whether the column holds dates, which count as days since 1970-01-01
 * @param logged whether it enters by its natural logarithm, in a column named {@code log(name)}
 * @param fill what stands in for a missing cell, or null if such a row cannot be used
 * @param flagged whether a second column is 1 where the cell is missing
 */
@Saved("number")
public record NumericFeature(
        String name,
        @Saved.Variant("date") boolean date,
        @Saved.Variant("logarithm") boolean logged,
        @Nullable Double fill,
        boolean flagged)
        implements Feature {
    /** Returns a number that may not be missing. */
    public static NumericFeature plain(String name) {
        return new NumericFeature(name, false, false, null, false);
    }

    /** Returns the name of a column's logarithm. */
    public static String logarithmOf(String column) {
        return "log(" + column + ")";
    }

    /** Returns the name of the encoded column that holds the number. */
    public String column() {
        return logged ? logarithmOf(name) : name;
    }

    @Override
    public String describe() {
        return logged ? "logarithm" : "";
    }

    @Override
    public Term term() {
        return new Term(name, flagged ? List.of(column(), name + Term.FLAG) : List.of(column()), List.of());
    }

    @Override
    public Optional<Column> input() {
        return Optional.of(new Column(name, date ? Column.Type.DATE : Column.Type.NUMBER));
    }

    @Override
    public TermEncoder encoder(int first, ToIntFunction<String> placeOf) {
        return (cells, input, rows, columns, unseen) -> {
            double[] values = cells.numbers(input, rows);
            columns[first] = fill == null ? values : filled(values, fill);
            if (flagged) {
                columns[first + 1] = Arrays.stream(values)
                        .map(value -> Double.isNaN(value) ? 1 : 0)
                        .toArray();
            }
        };
    }

    private static double[] filled(double[] values, double fill) {
        return Arrays.stream(values)
                .map(value -> Double.isNaN(value) ? fill : value)
                .toArray();
    }
}
