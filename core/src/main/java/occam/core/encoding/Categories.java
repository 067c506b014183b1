package occam.core.encoding;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import occam.core.InvalidInputException;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.labels.LabelTally;
import occam.core.encoding.labels.MergedLabels;

/** Decides a text column's levels, and whether it is a category at all. */
final class Categories {

    private final String name;
    private final MergedLabels spelled;
    private final boolean imputed;
    private final boolean flagged;
    private final List<String> levels = new ArrayList<>();
    private final List<String> pooled = new ArrayList<>();
    private final List<Double> shares = new ArrayList<>();

    /** No level, pool or flag rests on fewer than {@code least} rows. Rare labels too few for a pool take the shares. */
    Categories(String name, LabelTally tally, Missing missing, double least) {
        this.name = name;
        this.imputed = missing == Missing.IMPUTE;
        this.flagged = tally.missing() >= least;
        this.spelled = tally.levels();
        SortedMap<String, Long> counts = spelled.rows();
        boolean pooling = counts.values().stream().anyMatch(count -> count < least);
        List<Long> rows = new ArrayList<>();
        long[] pooledRows = {0};
        counts.forEach((label, count) -> {
            if (pooling && (count < least || label.equals(CategoricalFeature.POOL))) {
                pooled.add(label);
                pooledRows[0] += count;
            } else {
                levels.add(label);
                rows.add(count);
            }
        });
        if (pooledRows[0] >= least) {
            rows.add(pooledRows[0]);
        }
        long total = rows.stream().mapToLong(count -> count).sum();
        rows.forEach(count -> shares.add((double) count / total));
    }

    /** Judges a column by all its cells, whichever rows are dropped later. */
    static Optional<Unusable> judge(String name, LabelTally tally, boolean named) {
        if (tally.overflowed() && named) {
            throw new InvalidInputException(
                    "Column \"%s\" has more than %,d distinct labels, or %,d characters in them, the most that a feature may have. Merge some, or"
                            + " leave the column out.",
                    name, LabelTally.MAX_LABELS, LabelTally.MAX_LABEL_CHARACTERS);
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
        if (shares.size() > 1 || flagged) {
            return Optional.empty();
        }
        return Optional.of(pooled.isEmpty() ? Unusable.ONE_LEVEL : Unusable.NEARLY_CONSTANT);
    }

    CategoricalFeature feature(boolean baseline, ColumnNotes notes) {
        spelled.warning(name).ifPresent(notes::warn);
        return new CategoricalFeature(name, levels, pooled, shares, baseline, imputed, flagged);
    }
}
