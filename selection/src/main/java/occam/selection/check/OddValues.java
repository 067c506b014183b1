package occam.selection.check;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.stats.ColumnProducts;
import occam.selection.search.Lazy;

/**
 * Values of one column that look as if they stood for gaps.
 *
 * @param kept tells its other values from these, and from any fills that these have dragged away
 * @param expected gives what some rows would hold in their place
 */
record OddValues(
        int column, List<Double> values, Kind kind, DoublePredicate kept, Function<Dataset, double[]> expected) {
    /** The most distinct codes at one end of a column. */
    private static final int MOST_CODES = 8;

    /** Fewer cells are far rows. */
    private static final int LEAST_CELLS = 3;

    /** A fifth of the rows, with room for chance. */
    private static final double MOST_SHARE = 0.27;

    /** Such as 9, 98, 777, 999.9, −1 and −9999. */
    private static final Pattern USUAL = Pattern.compile("-?(9*[6-9]|8+|7+|6+)(\\.9+)?|-[1-5]");

    /** A fill recurs in this share of the rows or more, and so many times as often as any other value. */
    private static final double LEAST_FILLED = 0.03;

    private static final int SPIKE = 3;

    /** The commonest of fewer values is a standard setting. */
    private static final int LEAST_VALUES = 20;

    /** Where the values lie. */
    enum Kind {
        /** Usual codes, beyond a gap three times the range of the rest. */
        BLATANT,
        /** Any others at an end. */
        OUTER,
        /** At the mean or the median, as when someone has filled in the gaps. */
        CENTRAL
    }

    private OddValues(int column, List<Double> values, Kind kind, DoublePredicate kept, double typical) {
        this(column, values, kind, kept, rows -> Dense.filled(rows.size(), typical));
    }

    boolean holds(Dataset rows, int row) {
        return values.contains(rows.column(column)[row]);
    }

    /** Returns the column with what is expected in their place. */
    double[] replaced(Dataset rows) {
        double[] given = rows.column(column);
        double[] others = expected.apply(rows);
        return Dense.tabulate(given.length, row -> kept.test(given[row]) ? given[row] : others[row]);
    }

    boolean areUsual() {
        return values.stream().allMatch(OddValues::isUsual);
    }

    /** A mean in a feature's gaps hands its effect to whatever is correlated with it, so the other features say what to expect. */
    static Optional<OddValues> central(Dataset sample, int column, double wholeMean) {
        Groups groups = new Groups(FarRows.given(sample, column));
        int cells = groups.largest();
        int top = IntStream.range(0, groups.count())
                .filter(k -> groups.sizes[k] == cells)
                .findFirst()
                .orElse(0);
        int given = groups.ofRow.length;
        if (cells < Math.max(FarRows.LEAST_ROWS, LEAST_FILLED * given) || 2 * cells > given) {
            return Optional.empty();
        }
        double fill = groups.values[top];
        double[] values = sample.column(column);
        double sd = Math.sqrt(Dense.squares(Dense.minus(values, Dense.filled(values.length, fill))) / values.length);
        int below = IntStream.range(0, groups.count())
                .filter(k -> groups.values[k] < fill)
                .map(k -> groups.sizes[k])
                .sum();
        boolean central = Math.abs(2 * below + cells - given) < 0.1 * given
                || Math.min(Math.abs(fill - Vector.mean(values)), Math.abs(fill - wholeMean)) < 0.05 * sd;
        IntPredicate isOther = k -> k != top;
        boolean offGrid = fill % 1 != 0
                && IntStream.range(0, groups.count()).filter(isOther).allMatch(k -> groups.values[k] % 1 == 0);
        boolean odd = offGrid
                || (groups.count() >= LEAST_VALUES
                        && IntStream.range(0, groups.count())
                                .filter(isOther)
                                .allMatch(k -> cells > SPIKE * groups.sizes[k]));
        if (!central || !odd) {
            return Optional.empty();
        }
        UnaryOperator<Dataset> asTarget = rows -> rows.withTarget(rows.column(column));
        Lazy<QuickFit> fit = new Lazy<>(() -> QuickFit.of(
                        ColumnProducts.of(asTarget.apply(sample.where(row -> values[row] != fill))),
                        new QuickFit.Flat(true, List.of()))
                .among(term -> !term.equals(sample.layout().termAt(column)) && term.isStraight()));
        Function<Dataset, double[]> forecast =
                rows -> Dense.minus(rows.column(column), fit.get().residuals(asTarget.apply(rows)));
        // Their mean stays, or a curve would pass for a gap.
        Lazy<Double> shift =
                new Lazy<>(() -> Vector.mean(forecast.apply(sample.where(row -> values[row] == fill))) - fill);
        return Optional.of(new OddValues(
                column,
                List.of(fill),
                Kind.CENTRAL,
                x -> x != fill,
                rows -> Dense.minus(forecast.apply(rows), Dense.filled(rows.size(), shift.get()))));
    }

    /** Cuts as many values as it can off the two ends. */
    static Optional<OddValues> atEnds(Dataset sample, int column) {
        double[] values = sample.column(column);
        if (!mayHaveCodes(values)) {
            return Optional.empty();
        }
        // What filled in gaps may lie anywhere.
        Groups groups = Groups.sorted(FarRows.given(sample, column));
        double[] distinct = groups.values;
        for (int cut = Math.min(2 * MOST_CODES, distinct.length - 2); cut > 0; cut--) {
            for (int below = Math.max(0, cut - MOST_CODES); below <= Math.min(cut, MOST_CODES); below++) {
                int high = distinct.length - 1 - (cut - below);
                if (areCutOff(groups, below, high, MOST_SHARE * values.length)) {
                    double least = distinct[below];
                    DoublePredicate inside = x -> x >= least && x <= distinct[high];
                    List<Double> codes = Arrays.stream(distinct)
                            .filter(inside.or(FarRows::isComputed).negate())
                            .boxed()
                            .toList();
                    double typical =
                            Arrays.stream(values).filter(inside).average().orElseThrow();
                    double reach = Tails.GAP * (distinct[high] - least);
                    boolean blatant = codes.stream()
                            .allMatch(x -> isUsual(x) && (x < least - reach || x > distinct[high] + reach));
                    return Optional.of(
                            new OddValues(column, codes, blatant ? Kind.BLATANT : Kind.OUTER, inside, typical));
                }
            }
        }
        return Optional.empty();
    }

    /** Returns whether the ascending values outside these places may all be codes, in at most so many cells. */
    private static boolean areCutOff(Groups groups, int low, int high, double mostCells) {
        double[] distinct = groups.values;
        int[] outside = IntStream.concat(IntStream.range(0, low), IntStream.range(high + 1, distinct.length))
                .toArray();
        int cells = Arrays.stream(outside).map(group -> groups.sizes[group]).sum();
        double rest = distinct[high] - distinct[low];
        IntPredicate isCode = group -> (groups.sizes[group] > 1 || isUsual(distinct[group]))
                && isBeyond(distinct[group], distinct[group < low ? low : high], rest);
        return cells >= LEAST_CELLS
                && cells <= mostCells
                && Arrays.stream(outside).allMatch(isCode);
    }

    /** Zeros stand for gaps in a measurement that is never near 0, such as a blood pressure. They are often real, so they join no other code. */
    static Optional<OddValues> zeros(Dataset sample, int column) {
        double[] values = sample.column(column);
        int cells = 0;
        for (double value : values) {
            cells += value == 0 ? 1 : 0;
        }
        if (column == sample.layout().width() || cells < LEAST_CELLS || cells > MOST_SHARE * values.length) {
            return Optional.empty();
        }
        double[] others = Arrays.stream(values).filter(value -> value != 0).toArray();
        DoubleSummaryStatistics rest = Arrays.stream(others).summaryStatistics();
        boolean clear = 4 * rest.getMin() > rest.getMax() - rest.getMin() && new Groups(others).count() > MOST_CODES;
        return clear
                ? Optional.of(new OddValues(column, List.of(0.0), Kind.OUTER, x -> x != 0, rest.getAverage()))
                : Optional.empty();
    }

    /** An end must be a usual code or recur. Whole numbers from 0 to at most 4 have no room for a gap. */
    private static boolean mayHaveCodes(double[] values) {
        double least = values[0];
        double most = values[0];
        for (double value : values) {
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
        int atEnds = 0;
        boolean whole = true;
        for (double value : values) {
            atEnds += value == least || value == most ? 1 : 0;
            whole &= value == (int) value;
        }
        return !(whole && least >= 0 && most <= 4) && (atEnds >= LEAST_CELLS || isUsual(least) || isUsual(most));
    }

    /** A usual code needs less of a gap, as 9 does after answers from 1 to 5, and −9 none below a column that is never negative. The next whole number is none. */
    private static boolean isBeyond(double value, double end, double range) {
        double gap = Math.abs(value - end);

        return gap > (Tails.GAP + 1e-6) * range
                || (isUsual(value) && gap > (value < 0 && end >= 0 ? Math.min(1, range / 2) : Math.max(1, range / 2)));
    }

    private static boolean isUsual(double value) {
        return (value <= -1 || value >= 6)
                && (value == Math.rint(value) || Math.abs(value % 1) > 0.89)
                && USUAL.matcher(Words.spelling(value)).matches();
    }
}
