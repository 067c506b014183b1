package occam.core.encoding.feature;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Term;
import occam.core.encoding.labels.LabelIndex;
import occam.core.table.Column;
import org.jspecify.annotations.Nullable;

/**
 * One indicator for each level. A label unseen in training counts as rare if there is a pool, and otherwise takes
 * the levels' shares, as an imputed cell does.
 *
 * @param name the column
 * @param levels the labels that are not rare
 * @param pooled the rare labels, which together form one more level if they have rows enough
 * @param shares each level's share of the training rows, any pool last
 * @param baseline whether the first level goes without an indicator, as it must beside an intercept
 * @param imputed whether a row with a missing cell can be used
 * @param flagged whether a last column is 1 where the cell is missing
 */
@Saved("category")
public record CategoricalFeature(
        String name,
        List<String> levels,
        List<String> pooled,
        @Saved.Share List<Double> shares,
        boolean baseline,
        boolean imputed,
        boolean flagged)
        implements Feature {
    /** The name of the level that holds the rare labels. */
    public static final String POOL = "(other)";

    /** Fewer levels say too little about their variance. */
    public static final int MANY_LEVELS = 6;

    /** Checks that the sizes agree. */
    public CategoricalFeature {
        levels = List.copyOf(levels);
        pooled = List.copyOf(pooled);
        shares = List.copyOf(shares);
        if (levels.isEmpty()
                || shares.size() < levels.size()
                || shares.size() > levels.size() + (pooled.isEmpty() ? 0 : 1)) {
            throw new InvalidInputException("Feature \"%s\" needs levels, and one share for each.", name);
        }
    }

    /** Returns whether the rare labels form a level. If they have too few rows, they take the levels' shares. */
    public boolean hasPool() {
        return shares.size() > levels.size();
    }

    /** Returns the name of a level's indicator, counting from 0. */
    public String indicator(int level) {
        return name + "=" + (level < levels.size() ? levels.get(level) : POOL);
    }

    @Override
    public Term term() {
        List<String> columns = new ArrayList<>();
        for (int level = baseline ? 1 : 0; level < shares.size(); level++) {
            columns.add(indicator(level));
        }
        if (flagged) {
            columns.add(name + Term.FLAG);
        }
        return new Term(name, columns, List.of(), shares.size() >= MANY_LEVELS, baseline ? shares.size() - 1 : 0);
    }

    @Override
    public Optional<Column> input() {
        return Optional.of(new Column(name, Column.Type.LABEL));
    }

    @Override
    public String describe() {
        return shares.size()
                + (shares.size() == 1 ? " level" : " levels")
                + (baseline ? ", baseline \"" + levels.get(0) + '"' : "")
                + (pooled.isEmpty() ? "" : ", " + pooled.size() + " rare labels pooled");
    }

    @Override
    public TermEncoder encoder(int first, ToIntFunction<String> placeOf) {
        LabelIndex index =
                new LabelIndex(Stream.concat(levels.stream(), pooled.stream()).toList());
        int skipped = baseline ? 1 : 0;
        int indicators = shares.size() - skipped;
        return (cells, input, rows, columns, unseen) -> {
            for (int c = 0; c < indicators + (flagged ? 1 : 0); c++) {
                columns[first + c] = new double[rows.length];
            }
            @Nullable String[] labels = cells.text(input);
            for (int i = 0; i < rows.length; i++) {
                String label = labels[rows[i]];
                int level = label == null ? -1 : level(unseen.find(index, name, label, rows[i]));
                if (level >= skipped) {
                    columns[first + level - skipped][i] = 1;
                }
                for (int c = 0; level < 0 && c < indicators; c++) {
                    columns[first + c][i] = label != null || imputed ? shares.get(c + skipped) : Double.NaN;
                }
                if (label == null && flagged) {
                    columns[first + indicators][i] = 1;
                }
            }
        };
    }

    /** Returns −1 for a label that takes the levels' shares. */
    private int level(int position) {
        if (position >= 0 && position < levels.size()) {
            return position;
        }
        return hasPool() ? levels.size() : -1;
    }
}
