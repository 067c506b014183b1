package occam.core.fit.noise;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/** Which row comes before each in its series, and how many steps before: in row order, or by time within units. */
public final class Succession {
    /** A date's role counts days. */
    static final double MONTH = 365.2425 / 12;

    /** The correlation of rows at one time. Short of 1, it lets them go through the solver as any others do. */
    static final double TIED = 1 - 1e-6;

    /** The bounds on atanh ρ and on atanh of the partial correlation in a series of second order, whose precision then stays below 10⁹. */
    private static final double[] SMOOTHEST = {8, 3.5};

    private static final int SHORTEST_MONTH = 28;
    /** A shortest gap this far below the median is an accident of continuous times, and no step. */
    private static final int MOST_STEPS_APART = 10;

    /** By row. The first of a series has itself, at an infinite lag. */
    final int[] previous;

    final double[] lags;

    /** By lag from 0 and by row, the rows that its innovation reads: itself, the one before and, in a second order, the last of the step before that. */
    final int[][] read;

    /** By row, the first of its step. */
    private final int[] firsts;
    /** The rows in order of time. */
    private final int[] order;

    /** The last row of each series. */
    private final int[] last;

    private final Dataset data;
    private final Optional<RoleLevels> units;
    private final List<String> columns;
    private boolean inMonths;
    private double step = 1;

    /**
     * Takes the unit's column and the time's, the time's alone for one series, or none for row order.
     *
     * @param depth how many earlier steps each one follows
     * @param mayTie whether rows may share a time, as they can if each has an error of its own too
     */
    public Succession(Dataset data, List<String> columns, int depth, boolean mayTie) {
        this.data = data;
        this.columns = columns;
        units = columns.stream().filter(any -> columns.size() == 2).findFirst().map(unit -> new RoleLevels(data, unit));
        int[] unit = units.map(levels -> levels.ofRow).orElse(new int[data.size()]);
        previous = IntStream.range(0, data.size()).toArray();
        lags = new double[data.size()];
        firsts = new int[data.size()];
        last = new int[units.map(RoleLevels::count).orElse(1)];
        Arrays.fill(last, -1);
        order = columns.isEmpty() ? previous.clone() : new RoleLevels(data, time()).order();
        for (int i : order) {
            previous[i] = last[unit[i]] < 0 ? i : last[unit[i]];
            lags[i] = previous[i] == i ? Double.POSITIVE_INFINITY : gap(previous[i], i);
            last[unit[i]] = i;
            firsts[i] = lags[i] == 0 ? firsts[previous[i]] : i;
            if (lags[i] == 0 && !mayTie) {
                throw tie(previous[i], i);
            }
        }
        if (!columns.isEmpty()) {
            countInSteps();
        }
        read = new int[depth + 1][];
        read[0] = IntStream.range(0, previous.length).toArray();
        for (int lag = 1; lag <= depth; lag++) {
            read[lag] = lag == 1
                    ? previous
                    : Arrays.stream(previous).map(row -> previous[firsts[row]]).toArray();
        }
    }

    int depth() {
        return read.length - 1;
    }

    private String time() {
        return columns.get(columns.size() - 1);
    }

    private double gap(int from, int to) {
        if (columns.isEmpty()) {
            return (double) Math.max(1, data.sourceRow(to) - data.sourceRow(from));
        }
        double[] times = data.role(time());
        return times[to] - times[from];
    }

    private InvalidInputException tie(int from, int to) {
        return new InvalidInputException(
                "Data rows %d and %d have the same \"%s\", but %s. Merge such rows, or add +nugget to give each an error of its own.",
                data.sourceRow(from) + 1,
                data.sourceRow(to) + 1,
                String.join("\" and \"", columns),
                units.isEmpty() ? "a series has one row for each time" : "a panel has one row for each unit and time");
    }

    /** The step is the shortest gap if all are multiples of it, and otherwise the median one. Months count as equal. */
    private void countInSteps() {
        double[] gaps = Arrays.stream(lags)
                .filter(lag -> lag > 0 && Double.isFinite(lag))
                .sorted()
                .toArray();
        if (gaps.length == 0) {
            return;
        }
        inMonths = data.layout().roles().get(data.layout().role(time())).kind() == Role.Kind.DATE
                && gaps[0] >= SHORTEST_MONTH
                && Arrays.stream(gaps).allMatch(days -> Math.abs(days - MONTH * Math.rint(days / MONTH)) < 4);
        double shortest = Lagged.steps(gaps[0], inMonths, 1);
        double median = Lagged.steps(gaps[gaps.length / 2], inMonths, 1);
        boolean regular = median <= MOST_STEPS_APART * shortest
                && Arrays.stream(gaps).allMatch(gap -> Lagged.steps(gap, inMonths, shortest) % 1 == 0);
        step = regular ? shortest : median;
        Arrays.setAll(lags, i -> Lagged.steps(lags[i], inMonths, step));
    }

    /**
     * Returns by lag and row the factors of the rows that are {@link #read}, in its innovation of variance 1. With a its correlation with v₁, b that of v₁
     * with v₂, and p its partial one with v₂, that is ((v₀ − av₁)/√(1 − a²) − p (v₂ − bv₁)/√(1 − b²))/√(1 − p²).
     */
    double[][] filter(Autoregression series) {
        double[][] factors = new double[read.length][lags.length];
        for (int i = 0; i < lags.length; i++) {
            double a = lags[i] == 0 ? TIED : series.correlation(lags[i]);
            factors[0][i] = 1 / Autoregression.left(a);
            factors[1][i] = -a * factors[0][i];
            if (depth() > 1) {
                double back = lags[firsts[previous[i]]];
                double b = series.correlation(back);
                double p = series.partial(lags[i], back);
                factors[2][i] = -p / Autoregression.left(b) / Autoregression.left(p);
                factors[1][i] = factors[1][i] / Autoregression.left(p) - b * factors[2][i];
                factors[0][i] /= Autoregression.left(p);
            }
        }
        return factors;
    }

    /**
     * Returns the rows by the step of their series, which those at one time share.
     *
     * @param halved whether every second run of {@link #depth} steps is numbered first, and then every second one of the rest. Eliminated in that order, few steps
     *     come to link many of the levels that cross them.
     */
    Groups steps(boolean halved) {

        int[] places = new int[order.length];
        for (int i : order) {
            places[i] = places[previous[i]] + (lags[i] == 0 ? 0 : 1);
        }
        return Groups.sorted(Dense.tabulate(
                order.length,
                i -> (halved ? (double) Integer.numberOfTrailingZeros(places[i] / depth()) * order.length : 0)
                        + firsts[i]));
    }

    boolean hasTies() {
        return Arrays.stream(lags).anyMatch(lag -> lag == 0);
    }

    /** Returns the bound on atanh of a lag's correlation. With 1 − ρ a hundredth of 1/m, AR(1) cannot be told from a random walk. In a walk's running total, 1 − ρ falls as 1/m². */
    double limit(int lag) {
        return depth() > 1
                ? Math.min(SMOOTHEST[lag - 1], (3 - lag) * Math.log(4.0 * data.size()) / 2)
                : Math.log(2 * NoiseForm.SATURATED * data.size()) / 2;
    }

    /** Returns whether any row follows another. */
    boolean hasLags() {
        return last.length < lags.length;
    }

    /** Returns whether every lag is a whole number of steps, without which ρ cannot be negative. */
    boolean isRegular() {
        return Arrays.stream(lags).noneMatch(lag -> lag % 1 > 0);
    }

    /** Returns the rows that forecasts start from, by unit and time: all of a panel's if there is room, or else those that each series' next row would read. */
    int[] anchors(boolean all) {
        if (!all || units.isEmpty()) {
            return Arrays.stream(last)
                    .flatMap(row -> IntStream.of(previous[firsts[row]], row)
                            .skip(depth() > 1 && Double.isFinite(lags[firsts[row]]) ? 0 : 1))
                    .toArray();
        }
        IntStream.Builder backward = IntStream.builder();
        for (int unit = last.length - 1; unit >= 0; unit--) {
            IntStream.iterate(last[unit], row -> row >= 0, row -> previous[row] == row ? -1 : previous[row])
                    .forEach(backward);
        }
        int[] reversed = backward.build().toArray();
        return IntStream.range(0, reversed.length)
                .map(i -> reversed[reversed.length - 1 - i])
                .toArray();
    }

    Lagged law(Autoregression series, int[] anchors) {
        IntFunction<Vector> role = j -> Vector.tabulate(
                units.isEmpty() && depth() == 1 ? 0 : anchors.length,
                a -> units.isPresent()
                        ? data.role(columns.get(j))[anchors[a]]
                        : j == 0 || anchors[a] == last[0] ? 0 : -lags[firsts[last[0]]]);
        return new Lagged(
                units.isEmpty()
                        ? List.of()
                        : columns.stream()
                                .map(column -> column.equals(RowOrder.TURN.column())
                                        ? JointNoise.ROW_ROLE
                                        : data.layout().role(column))
                                .toList(),
                series.rho(),
                depth() > 1 ? List.of(series.partial()) : List.of(),
                step,
                inMonths,
                role.apply(0),
                role.apply(1));
    }
}
