package occam.selection.check;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

    /** A value within so many sds of the mean, or this share of the rows of the median, is that as typed. A whole number may be a real mode, and must be closer. */
    private static final double TYPED = 5e-3;

    /** Where the values lie. */
    enum Kind {
        /** Usual codes, beyond a gap three times the range of the rest. */
        BLATANT,
        /** Any others at an end. */
        OUTER,
        /** Near the mean or the median, as when someone has filled in the gaps. */
        CENTRAL,

        /** At the mean or the median itself, or off the grid of the other values. */
        FILLED;

        /** Returns whether they stand for gaps unless a model says otherwise. */
        boolean isPlain() {
            return this == BLATANT || this == FILLED;
        }

        boolean isFill() {
            return this == CENTRAL || this == FILLED;
        }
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

    /** Returns a column's odd values, if it has any. The mean is that of all its cells, far ones too. */
    static Optional<OddValues> in(Dataset sample, int column, double wholeMean) {
        if (isTally(sample.column(column))) {
            return Optional.empty();
        }
        return column == sample.layout().width()
                ? atEnds(sample, column)
                : filled(sample, column, wholeMean)
                        .or(() -> atEnds(sample, column))
                        .or(() -> zeros(sample, column));
    }

    /** Finds a value that recurs at the centre, with any codes that the other cells have. Those and far cells drag the whole column's mean. */
    private static Optional<OddValues> filled(Dataset sample, int column, double wholeMean) {
        double[] values = sample.column(column);
        double[] unflagged = FarRows.unflagged(sample, column);
        int given = unflagged.length;
        double least = Math.max(FarRows.LEAST_ROWS, LEAST_FILLED * given);
        if (!Groups.mayRecur(unflagged, least)) {
            return Optional.empty();
        }
        Groups groups = Groups.sorted(unflagged);
        double[] ranks = groups.ranks();
        double[] centred = values.clone();
        double mean = Dense.centre(centred);
        double sd = Math.sqrt(Dense.squares(centred) / values.length);
        IntToDoubleFunction off = k -> Math.min(
                Math.abs(ranks[k]) / given,
                Math.min(Math.abs(groups.values[k] - mean), Math.abs(groups.values[k] - wholeMean)) / sd);
        int top = IntStream.range(0, groups.count())
                .filter(k -> groups.sizes[k] >= least && off.applyAsDouble(k) < 10 * TYPED)
                .reduce((a, b) -> groups.sizes[b] > groups.sizes[a] ? b : a)
                .orElse(-1);
        if (top < 0
                || 2 * groups.sizes[top] > given
                || (groups.values[top] % 1 == 0 && groups.count() <= LEAST_VALUES)) {
            return Optional.empty();
        }
        double fill = groups.values[top];
        Optional<OddValues> codes = atEnds(column, without(values, fill), without(FarRows.given(sample, column), fill));
        DoublePredicate kept =
                x -> x != fill && codes.map(own -> own.kept.test(x)).orElse(true);
        int[] others = IntStream.range(0, groups.count())
                .filter(k -> kept.test(groups.values[k]))
                .toArray();
        boolean offGrid = fill % 1 != 0 && Arrays.stream(others).allMatch(k -> groups.values[k] % 1 == 0);
        boolean spike = others.length >= LEAST_VALUES
                && Arrays.stream(others).allMatch(k -> groups.sizes[top] > SPIKE * groups.sizes[k]);
        boolean exact = fill % 1 == 0 ? Math.abs(mean - fill) < TYPED * TYPED * sd : off.applyAsDouble(top) < TYPED;
        if (!offGrid && !spike) {
            return Optional.empty();
        }
        List<Double> all = Stream.concat(codes.stream().flatMap(own -> own.values.stream()), Stream.of(fill))
                .sorted()
                .toList();
        return Optional.of(new OddValues(
                column, all, exact || offGrid ? Kind.FILLED : Kind.CENTRAL, kept, expected(sample, column, kept)));
    }

    /** A mean in a feature's gaps hands its effect to whatever is correlated with it, so the other features say what to expect. */
    private static Function<Dataset, double[]> expected(Dataset sample, int column, DoublePredicate kept) {
        double[] values = sample.column(column);
        UnaryOperator<Dataset> asTarget = rows -> rows.withTarget(rows.column(column));
        Lazy<QuickFit> fit = new Lazy<>(() -> QuickFit.of(
                ColumnProducts.of(asTarget.apply(sample.where(row -> kept.test(values[row])))),
                new QuickFit.Flat(true, List.of()),
                term -> !term.equals(sample.layout().termAt(column)) && term.isStraight()));
        Function<Dataset, double[]> forecast =
                rows -> Dense.minus(rows.column(column), fit.get().residuals(asTarget.apply(rows)));
        // Their mean stays, or a curve would pass for a gap.
        Lazy<Double> shift = new Lazy<>(() -> {
            Dataset gaps = sample.where(row -> !kept.test(values[row]));
            double typed = Dense.quantile(gaps.column(column), 0.5);
            DoubleSummaryStatistics rest = Arrays.stream(values).filter(kept).summaryStatistics();
            return Vector.mean(forecast.apply(gaps))
                    - (typed > rest.getMin() && typed < rest.getMax() ? typed : rest.getAverage());
        });
        return rows -> Dense.minus(forecast.apply(rows), Dense.filled(rows.size(), shift.get()));
    }

    /** Cuts as many values as it can off the two ends. */
    static Optional<OddValues> atEnds(Dataset sample, int column) {
        double[] values = sample.column(column);
        return mayHaveCodes(values) ? atEnds(column, values, FarRows.given(sample, column)) : Optional.empty();
    }

    /** What filled in gaps may lie anywhere, so only the given values are judged. */
    private static Optional<OddValues> atEnds(int column, double[] values, double[] given) {
        Groups groups = Groups.sorted(given);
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
    private static Optional<OddValues> zeros(Dataset sample, int column) {
        double[] values = sample.column(column);
        int cells = 0;
        for (double value : values) {
            cells += value == 0 ? 1 : 0;
        }
        if (cells < LEAST_CELLS || cells > MOST_SHARE * values.length) {
            return Optional.empty();
        }
        double[] others = without(values, 0);
        DoubleSummaryStatistics rest = Arrays.stream(others).summaryStatistics();
        boolean clear = 4 * rest.getMin() > rest.getMax() - rest.getMin() && new Groups(others).count() > MOST_CODES;
        return clear
                ? Optional.of(new OddValues(column, List.of(0.0), Kind.OUTER, x -> x != 0, rest.getAverage()))
                : Optional.empty();
    }

    private static double[] without(double[] values, double one) {
        return Arrays.stream(values).filter(value -> value != one).toArray();
    }

    /** Whole numbers from 0 to at most 4, such as flags and genotypes, have no room for a gap. */
    private static boolean isTally(double[] values) {
        for (double value : values) {
            if (value != (int) value || value < 0 || value > 4) {
                return false;
            }
        }
        return true;
    }

    /** An end must be a usual code or recur. */
    private static boolean mayHaveCodes(double[] values) {
        double least = values[0];
        double most = values[0];
        for (double value : values) {
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
        int atEnds = 0;
        for (double value : values) {
            atEnds += value == least || value == most ? 1 : 0;
        }
        return atEnds >= LEAST_CELLS || isUsual(least) || isUsual(most);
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
