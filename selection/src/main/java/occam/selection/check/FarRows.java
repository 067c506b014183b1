package occam.selection.check;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.Decision;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Rows;
import occam.core.fit.noise.FlatSpan;
import occam.core.stats.CrossProducts;
import occam.selection.search.Lazy;
import org.jspecify.annotations.Nullable;

/** Finds the rows that are among the 2% most extreme of a column, beyond a gap three times the range of the rest, and that the model of the other rows misses. */
public final class FarRows implements RowCheck {
    /** Fewer rows have such gaps by chance. */
    static final int LEAST_ROWS = 10;

    private static final int MOST_NAMED = 20;
    private static final double DOMINANT = 10;

    /** The chi-square of a slope five standard errors from 0. */
    private static final double CLEAR = 25;

    /** Reads the design again only if a column has such a gap. */
    @Override
    public Optional<Finding> on(Scan all, Setting setting) {
        List<Tails.Fence> fences = fences(all);
        if (fences.isEmpty()) {
            return Optional.empty();
        }
        Dataset suspects =
                all.filtered(rows -> row -> isOutside(fences, rows, row)).load(all.execution());
        Scan others = all.where(rows -> row -> !isOutside(fences, rows, row));
        Optional<Reference> model = others.products().rows() < suspects.size()
                ? Optional.empty()
                : setting.fitter().apply(others);
        if (model.isEmpty()) {
            return Optional.empty();
        }
        Lazy<IntPredicate> again = new Lazy<>(() -> setting.closer()
                .at(
                        others,
                        model.get(),
                        fences.stream().anyMatch(fence -> dominate(fence.column(), all.products(), others.products())))
                .map(own -> own.misses(suspects))
                .orElse(row -> false));
        List<Tails.Fence> erasing = fences.stream()
                .filter(fence -> erases(fence.column(), all.products(), others.products()))
                .toList();
        IntPredicate missed = model.get()
                .misses(suspects)
                .or(row -> isOutside(erasing, suspects, row))
                .or(row -> again.get().test(row));
        Dataset far = suspects.where(missed.and(row -> isForeseeable(suspects, row, others.products(), fences)));
        if (far.size() == 0 || !areFarWithinLevels(far, all, setting.effects())) {
            return Optional.empty();
        }
        return Optional.of(decide(far, fences, all, far.size() == suspects.size() ? others : null, setting));
    }

    /** Cells that hold nearly all of a feature's variance hide its curve and its pairs, which no line would miss. */
    private static boolean dominate(int column, CrossProducts all, CrossProducts others) {
        return column < all.layout().width() && all.centred(column, column) > DOMINANT * others.centred(column, column);
    }

    /** The model may have a correlated feature in its place, so cells are also far if they erase what a feature clearly says of the target on its own. */
    private static boolean erases(int column, CrossProducts all, CrossProducts others) {
        return dominate(column, all, others)
                && chiSquared(others, column) > Math.max(CLEAR, DOMINANT * chiSquared(all, column));
    }

    /** Returns m r² for a column and the target. */
    static double chiSquared(CrossProducts sums, int column) {
        int target = sums.layout().width();
        return (double) sums.rows()
                * Math.pow(sums.centred(target, column), 2)
                / sums.centred(column, column)
                / sums.centred(target, target);
    }

    /** Takes the other rows, if they have been scanned already. */
    private static Finding decide(
            Dataset far, List<Tails.Fence> fences, Scan all, @Nullable Scan others, Setting setting) {
        List<Long> numbers = numbers(far);
        List<String> columns = fences.stream()
                .filter(fence -> IntStream.range(0, far.size()).anyMatch(row -> fence.excludes(far, row)))
                .map(fence -> Rows.name(far.layout(), fence.column()))
                .toList();
        String found = (far.size() == 1 ? "data row " : "data rows ")
                + numbers.stream().limit(MOST_NAMED).map(String::valueOf).collect(Collectors.joining(", "))
                + (far.size() > MOST_NAMED ? " and " + (far.size() - MOST_NAMED) + " more" : "")
                + ": far from the rest in " + Words.quoted(columns) + ", and from what the other rows predict.";
        if (far.size() > Math.min(Tails.MOST, Math.max(3, all.products().rows() / 20))) {
            String why = " They are too many to set aside. If a code stands for a missing value, name it in --na.";
            return setting.kept("Kept " + found + why, all);
        }
        Set<Long> gone = Set.copyOf(numbers);
        Scan kept = others != null ? others : all.where(rows -> row -> !gone.contains(rows.sourceRow(row) + 1));
        String reason =
                "Set aside " + found + " Check for a slip or a missing-value code; --outliers keep keeps such rows.";
        return setting.acts()
                ? new Finding(new Decision.SetAside(numbers, columns, reason), kept)
                : setting.kept("Kept " + found, kept);
    }

    static List<Tails.Fence> fences(Scan all) {
        long size = all.products().rows();
        return size < LEAST_ROWS
                ? List.of()
                : all
                        .tails
                        .get()
                        .fences(size, all.sample(), all.meaning().response().isPresent())
                        .stream()
                        .filter(fence -> measures(all, fence.column()))
                        .toList();
    }

    /** A far target may be the effect of a level or a rare flag that the other rows lack. A far feature would flatten its slope all the same. */
    private static boolean isForeseeable(Dataset rows, int row, CrossProducts others, List<Tails.Fence> fences) {
        int target = rows.layout().width();
        return fences.stream().anyMatch(fence -> fence.column() != target && fence.excludes(rows, row))
                || IntStream.range(0, target)
                        .noneMatch(j -> others.centred(j, j) == 0 && rows.column(j)[row] != others.mean(j));
    }

    /** A level's own effect may be as extreme as it likes. */
    private static boolean areFarWithinLevels(Dataset far, Scan all, List<String> effects) {
        if (effects.isEmpty()) {
            return true;
        }
        Scan within = all.of(FlatSpan.within(all.sample(), effects));
        List<Tails.Fence> fences = fences(within);
        return numbers(within.sample().where(row -> isOutside(fences, within.sample(), row)))
                .containsAll(numbers(far));
    }

    private static List<Long> numbers(Dataset rows) {
        return IntStream.range(0, rows.size())
                .mapToObj(row -> rows.sourceRow(row) + 1)
                .toList();
    }

    /** Returns whether a column is a number, and more than a flag whose gaps were filled in. */
    static boolean measures(Scan all, int column) {
        double[] values = all.sample().column(column);
        double[] given = given(all.sample(), column);
        boolean filledFlag = given.length < values.length
                && Arrays.stream(given).distinct().limit(3).count() == 2;
        return isNumber(all.sample().layout(), column) && !filledFlag;
    }

    /** Returns a column's values without those that filled in its gaps. If no flag marks them, they are few and have more digits than any code. */
    static double[] given(Dataset rows, int column) {
        double[] values = unflagged(rows, column);
        if (values.length < rows.size()) {
            return values;
        }
        double[] given =
                Arrays.stream(values).filter(value -> !isComputed(value)).toArray();
        return 2 * given.length > values.length ? given : values;
    }

    /** Returns a column's values without those that a flag marks as gaps. Leave them unchanged. */
    static double[] unflagged(Dataset rows, int column) {
        double[] values = rows.column(column);
        return rows.layout().flagsGaps(column + 1)
                ? IntStream.range(0, values.length)
                        .filter(i -> rows.column(column + 1)[i] == 0)
                        .mapToDouble(i -> values[i])
                        .toArray()
                : values;
    }

    /** Returns whether a value has over four decimals, which no code or flag does. */
    static boolean isComputed(double value) {
        return Math.rint(1e4 * value) / 1e4 != value;
    }

    /** A level's column, or a flag for gaps, has another name than its feature. */
    static boolean isNumber(Layout layout, int column) {
        return column == layout.width()
                || layout.columns().get(column).equals(layout.termAt(column).name());
    }

    static boolean isOutside(List<Tails.Fence> fences, Dataset rows, int row) {
        for (Tails.Fence fence : fences) {
            if (fence.excludes(rows, row)) {
                return true;
            }
        }
        return false;
    }
}
