package occam.core.encoding;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import occam.core.InvalidInputException;

/** Decides a text column's levels, and whether it is a category at all. */
final class Categories {
    private static final int USUAL_MIN_ROWS = 5;
    private static final double RARE_SHARE = 0.05;

    private final String name;
    private final Levels spelled;
    private final boolean imputed;
    private final boolean flagged;
    private final List<String> levels = new ArrayList<>();
    private final List<String> pooled = new ArrayList<>();
    private final List<Double> shares = new ArrayList<>();

    Categories(String name, LabelTally tally, EncodingOptions options) {
        this.name = name;
        this.imputed = options.missing() == Missing.IMPUTE;
        this.flagged = tally.missing() > 0;
        this.spelled = tally.levels();
        SortedMap<String, Long> counts = spelled.rows();
        long total = counts.values().stream().mapToLong(count -> count).sum();
        double least =
                options.minLevelRows() > 0 ? options.minLevelRows() : Math.min(USUAL_MIN_ROWS, RARE_SHARE * total);
        // Pooling a single label would only hide its name.
        boolean pooling =
                counts.values().stream().filter(count -> count < least).count() > 1;
        long[] pooledRows = {0};
        counts.forEach((label, count) -> {
            if (pooling && (count < least || label.equals(Feature.Categorical.POOL))) {
                pooled.add(label);
                pooledRows[0] += count;
            } else {
                levels.add(label);
                shares.add((double) count / total);
            }
        });
        if (pooling) {
            shares.add((double) pooledRows[0] / total);
        }
    }

    /** Judges a column by all its cells, whichever rows are dropped later. */
    static Optional<Unusable> judge(String name, LabelTally tally, boolean named) {
        if (tally.overflowed() && named) {
            throw new InvalidInputException(
                    "Column \"%s\" has more than %,d distinct labels, or %,d characters in them, the most that a feature may have. Merge some, or"
                            + " leave the column out.",
                    name, Encoding.MAX_LABELS, Encoding.MAX_LABEL_CHARACTERS);
        }
        if (tally.overflowed() || (tally.mostlyUnique() && !named)) {
            return Optional.of(tally.wordy() ? Unusable.FREE_TEXT : Unusable.IDENTIFIER);
        }
        return Optional.empty();
    }

    /** Judges the levels of the rows kept. */
    Optional<Unusable> judge(boolean named) {
        if (shares.size() > Encoding.MAX_LEVELS && named) {
            throw new InvalidInputException(
                    "Column \"%s\" has %,d levels, but a feature may have %,d. Raise --min-level-rows to pool more of"
                            + " them, or leave the column out.",
                    name, shares.size(), Encoding.MAX_LEVELS);
        }
        if (shares.size() > Encoding.MAX_LEVELS) {
            return Optional.of(Unusable.TOO_MANY_LEVELS);
        }
        if (levels.isEmpty()) {
            return Optional.of(pooled.isEmpty() ? Unusable.EMPTY : Unusable.ONLY_RARE_LEVELS);
        }
        return shares.size() == 1 && !flagged ? Optional.of(Unusable.ONE_LEVEL) : Optional.empty();
    }

    Feature.Categorical feature(boolean baseline, ColumnNotes notes) {
        spelled.warning(name).ifPresent(notes::warn);
        return new Feature.Categorical(name, levels, pooled, shares, baseline, imputed, flagged);
    }
}
