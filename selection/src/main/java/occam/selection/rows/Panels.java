package occam.selection.rows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.cells.DateText;
import occam.core.cells.Notation;
import occam.core.cells.Numeral;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.data.Term;
import occam.core.fit.Noise;
import occam.core.fit.noise.RowOrder;
import occam.core.linalg.Dense;

/**
 * Finds the panel in rows whose effects are forced or absorbed. A unit is a level of such a column. Time is any column
 * that gives each of a unit's rows another value, or else their order. The residuals' correlation decides among them.
 */
final class Panels {
    /** Of two rows, a unit's own effect leaves no correlation to see. */
    private static final double LEAST_ROWS = 2.5;
    /** Times are shared between units, so they have at most this many times as many values as the longest unit has rows. */
    private static final int SHARED = 3;

    private static final String ROW_ORDER = "(row order)";

    /** A column as a role, and its values. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Axis(Role role, double[] values) {}

    private record Lead(Axis unit, Axis time, double promise) {}

    private final Dataset rows;
    private final double[] residuals;
    private final List<Axis> units = new ArrayList<>();
    private final List<Axis> times = new ArrayList<>();

    private Panels(Dataset rows, double[] residuals, List<String> absorbed, List<String> forced) {
        this.rows = rows;
        this.residuals = residuals;
        Layout layout = rows.layout();
        for (String column : absorbed) {
            Role role = layout.roles().get(layout.role(column));
            addEffect(new Axis(role, rows.role(column)), role.levels());
        }
        for (Term term : categories(layout, forced)) {
            int[] columns = layout.columnsOf(layout.term(term.name()));
            double[] codes = new double[rows.size()];
            for (int level = 0; level < columns.length; level++) {
                Dense.addScaled(codes, level + 1, rows.column(columns[level]), codes.length);
            }
            if (Arrays.stream(codes).allMatch(code -> code % 1 == 0 && code >= 0 && code <= columns.length)) {
                addEffect(
                        new Axis(Role.label(term.name()), codes),
                        Stream.concat(
                                        Stream.of(""),
                                        term.columns().stream().map(name -> name.substring(name.lastIndexOf('=') + 1)))
                                .toList());
            }
        }
        for (int column = 0; column < layout.width(); column++) {
            times.add(new Axis(Role.number(layout.columns().get(column)), rows.column(column)));
        }
        if (!RowOrder.followsTarget(rows)) {
            times.add(new Axis(Role.number(ROW_ORDER), new double[0]));
        }
    }

    /** Returns the forced features that may be categories of three levels or more. */
    static List<Term> categories(Layout layout, List<String> forced) {
        return forced.stream()
                .map(name -> layout.terms().get(layout.term(name)))
                .distinct()
                .filter(term -> term.columns().size() > 1)
                .toList();
    }

    /** Labels that are numbers or dates are times too. A forced baseline has lost its label, so each likely place is tried. */
    private void addEffect(Axis effect, List<String> labels) {
        units.add(effect);
        boolean dates = labels.stream().anyMatch(label -> !label.isEmpty() && Numeral.parse(label) == null);
        double[] values = labels.stream()
                .mapToDouble(label -> dates ? days(label) : number(label))
                .toArray();
        double[] known = Arrays.stream(values).filter(Double::isFinite).sorted().toArray();
        if (known.length < Math.max(2, values.length - 1)
                || (known.length < values.length && Double.isFinite(values[0]))) {
            return;
        }
        int last = known.length - 1;
        int widest = IntStream.range(0, last)
                .reduce((a, b) -> known[b + 1] - known[b] > known[a + 1] - known[a] ? b : a)
                .orElseThrow();
        double[] firsts = known.length == values.length
                ? new double[] {values[0]}
                : new double[] {
                    2 * known[0] - known[1], 2 * known[last] - known[last - 1], (known[widest] + known[widest + 1]) / 2
                };
        for (double first : firsts) {
            times.add(new Axis(
                    new Role(effect.role().column(), dates ? Role.Kind.DATE : Role.Kind.NUMBER, List.of()),
                    Arrays.stream(effect.values())
                            .map(code -> code == 0 ? first : values[(int) code])
                            .toArray()));
        }
    }

    private static double number(String label) {
        Numeral numeral = Numeral.parse(label);
        return numeral == null ? Double.NaN : numeral.value();
    }

    private static double days(String label) {
        DateText date = DateText.parse(label);
        return date == null ? Double.NaN : date.days(Notation.Order.UNKNOWN);
    }

    /** Returns the panel or, if all the rows are more like one series, AR(1) noise, unless the residuals suggest neither. */
    static Optional<Suspect> suspect(Dataset rows, double[] residuals, List<String> absorbed, List<String> forced) {
        Panels panels = new Panels(rows, residuals, absorbed, forced);
        double series = RowOrder.followsTarget(rows)
                ? 0
                : panels.promise(
                        new double[rows.size()], IntStream.range(0, rows.size()).toArray());
        double charge = Math.log(rows.size()) / 2;
        Optional<Lead> best = panels.units.stream()
                .flatMap(panels::leads)
                .reduce((a, b) -> Math.abs(b.promise()) > Math.abs(a.promise()) ? b : a)
                .filter(lead -> Math.abs(lead.promise()) > Math.max(charge, series));
        if (best.isEmpty()) {
            return series > charge
                    ? Optional.of(new Suspect(
                            "ar1",
                            Noise.AR1,
                            rows,
                            1,
                            0,
                            rho -> correlated("neighbouring rows' errors are correlated", rho)))
                    : Optional.empty();
        }
        Axis unit = best.get().unit();
        Axis time = best.get().time();
        Noise panel = Noise.panel(unit.role().column(), time.role().column());
        return Optional.of(new Suspect(
                panel.toString(),
                panel,
                rows.withRole(unit.role(), unit.values()).withRole(time.role(), time.values()),
                1,
                0,
                rho -> correlated(
                        "the errors of each \"" + unit.role().column() + "\" are correlated over time", rho)));
    }

    private static String correlated(String clause, double rho) {
        return String.format(Locale.ROOT, "%s, with rho = %.2f", clause, rho);
    }

    private Stream<Lead> leads(Axis unit) {
        int[] sizes = new int[(int) Arrays.stream(unit.values()).max().orElse(0) + 1];
        double[] order = new double[rows.size()];
        Arrays.setAll(order, i -> sizes[(int) unit.values()[i]]++);
        long most = (long) SHARED * Arrays.stream(sizes).max().orElse(0);
        if (rows.size()
                < LEAST_ROWS
                        * (double) Arrays.stream(sizes).filter(size -> size > 0).count()) {
            return Stream.empty();
        }
        return times.stream()
                .filter(time -> !time.role().column().equals(unit.role().column()))
                .map(time -> time.values().length == 0 ? new Axis(time.role(), order) : time)
                .flatMap(time -> sorted(unit.values(), time.values(), most)
                        .map(sorted -> new Lead(unit, time, promise(unit.values(), sorted)))
                        .stream());
    }

    /** Returns the rows by unit and time, unless the times are too many, or too few to tell a unit's rows apart. */
    private static Optional<int[]> sorted(double[] unit, double[] time, long most) {
        double[] distinct =
                Arrays.stream(time).distinct().limit(most + 1).sorted().toArray();
        if (distinct.length > most || (long) SHARED * distinct.length < most) {
            return Optional.empty();
        }
        int[] byTime = IntStream.range(0, time.length)
                .mapToLong(i -> (long) Arrays.binarySearch(distinct, time[i]) << 32 | i)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
        int[] sorted = IntStream.range(0, time.length)
                .mapToLong(i -> (long) unit[byTime[i]] << 32 | i)
                .sorted()
                .mapToInt(key -> byTime[(int) key])
                .toArray();
        return Optional.of(sorted)
                .filter(rows -> IntStream.range(1, rows.length)
                        .noneMatch(i -> unit[rows[i]] == unit[rows[i - 1]] && time[rows[i]] == time[rows[i - 1]]));
    }

    /**
     * Returns about the nats that correlation would gain, with its sign. Taking out the mean of T rows leaves neighbours a
     * correlation of −1/(T − 1) (Nickell 1981), which is no sign of any.
     */
    private double promise(double[] unit, int[] sorted) {
        double lagged = 0;
        double squares = 0;
        int pairs = 0;
        for (int i = 1; i < sorted.length; i++) {
            if (unit[sorted[i]] == unit[sorted[i - 1]]) {
                double earlier = residuals[sorted[i - 1]];
                double later = residuals[sorted[i]];
                lagged += earlier * later;
                squares += (earlier * earlier + later * later) / 2;
                pairs++;
            }
        }
        double excess = lagged / squares + (double) (sorted.length - pairs) / pairs;
        return squares > 0 ? pairs * excess * Math.abs(excess) : 0;
    }
}
