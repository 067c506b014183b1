package occam.core.encoding;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import occam.core.InvalidInputException;
import occam.core.data.Term;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.LookupFeature;
import occam.core.encoding.labels.LabelTally;
import occam.core.encoding.labels.MergedLabels;

/** Decides a text column's levels, and whether it is a category at all. */
final class Categories {

    /** A search takes time as the cube of its columns, so more levels than this are eliminated instead. */
    private static final int MOST_COLUMNS = 100;

    /** So many labels, with most rows in rare ones, name units such as patients. They are eliminated too, and so treated as clusters. */
    private static final int LEAST_UNITS = 20;

    private final String name;
    /** How many effects each level has if it gets no column, and otherwise 0. */
    private final int effects;

    private final MergedLabels spelled;
    private final boolean imputed;
    private final boolean flagged;
    private final List<String> levels = new ArrayList<>();
    private final List<String> pooled = new ArrayList<>();
    private final List<Double> shares = new ArrayList<>();

    /** No flag or unshrunk level rests on fewer than {@code least} rows. Rare labels too few for a pool take the shares. */
    Categories(String name, LabelTally tally, Missing missing, double least, Levels use) {
        this.name = name;
        this.imputed = missing == Missing.IMPUTE;
        this.flagged = tally.missing() >= least;
        this.spelled = tally.levels();
        SortedMap<String, Long> counts = spelled.rows();
        boolean units = counts.size() >= LEAST_UNITS
                && counts.values().stream()
                                .mapToLong(count -> count < least ? count : -count)
                                .sum()
                        >= 0;
        this.effects =
                (counts.size() > MOST_COLUMNS || units) && use.eliminable().test(name) ? use.outputs() : 0;
        boolean shrunk = effects > 0
                || (use.shrunk() && counts.size() >= CategoricalFeature.MANY_LEVELS && counts.size() <= MOST_COLUMNS);
        // Few levels have no variance to shrink them, but select keeps one odd row from deciding for a level of two.
        double fewest = shrunk
                ? 1
                : use.shrunk() && counts.size() > 2 && counts.size() < CategoricalFeature.MANY_LEVELS ? 2 : least;
        boolean pooling = counts.values().stream().anyMatch(count -> count < fewest);
        List<Long> rows = new ArrayList<>();
        long[] pooledRows = {0};
        counts.forEach((label, count) -> {
            if (pooling && (count < fewest || label.equals(CategoricalFeature.POOL))) {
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
        if (effects > 0) {
            return Optional.empty();
        }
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

    Feature feature(boolean baseline, ColumnNotes notes) {
        spelled.warning(name).ifPresent(notes::warn);
        return effects > 0
                ? new LookupFeature(name, name, Term.effectsOf(name, effects), levels, List.of())
                : new CategoricalFeature(name, levels, pooled, shares, baseline, imputed, flagged);
    }
}
