package occam.selection.suspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.cells.DateText;
import occam.core.cells.Notation;
import occam.core.cells.Numeral;
import occam.core.data.Dataset;
import occam.core.data.DatePart;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.data.Term;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.selection.check.Scan;
import occam.selection.search.Lazy;

/** The columns that may name the rows' units or give their times, whether they are features, absorbed or set aside. */
public final class Axes {
    private static final Pattern UNIT = named(
            "id|subj|subject|patient|participant|respondent|individual|person|firm|company|cluster|site|clinic|village|county|country|district|plot|animal|mouse|rat|sensor");
    private static final Pattern TIME = named(
            "t|time|timestamp|ts|epoch|created|(created|updated)[ _.-]?(at|on)|date|datetime|year|yr|quarter|qtr|month|week|day|days|period|wave|visit|session");

    /** If one value has a larger share of the rows, the values are more likely doses than units. */
    private static final double LARGEST = 0.15;

    /** If a larger share of the rows have a value to themselves, the ties are more likely those of rounding or of a floor. */
    private static final double MOST_ALONE = 0.2;

    /** With that share alone, all but one of so many rows are in one column of ten thousand. */
    private static final int PROBES = 8;

    /** Labels that no feature tells apart. */
    final List<Column> lost = new ArrayList<>();

    /** Categories that are features, and absorbed columns. */
    final List<Column> categories = new ArrayList<>();

    /** Categories of two levels. */
    final List<Column> flags = new ArrayList<>();

    /** Numeric features, dates, and categories whose labels are either. */
    final List<Column> numbers = new ArrayList<>();

    /** An axis over the sample. Its rows are grouped only if that is asked for, since most of a wide table's numbers are no unit or time. */
    static final class Column {
        private final Suspect.Axis axis;
        private final double[] values;
        private final Lazy<Groups> groups;
        private final boolean saysTime;

        Column(Suspect.Axis axis, Dataset sample) {
            this.axis = axis;
            this.values = axis.values().apply(sample);
            this.groups = new Lazy<>(() -> new Groups(values));
            this.saysTime = isDate() || TIME.matcher(name()).find();
        }

        Suspect.Axis axis() {
            return axis;
        }

        Groups groups() {
            return groups.get();
        }

        String name() {
            return axis.name();
        }

        boolean saysUnit() {
            return UNIT.matcher(name()).find();
        }

        boolean isDate() {
            return axis.role().kind() == Role.Kind.DATE;
        }

        boolean saysTime() {
            return saysTime;
        }

        /** Returns whether it goes one way down the rows. */
        boolean isInOrder() {
            return goesOneWay(values);
        }

        /** Leave the array unchanged. */
        double[] values() {
            return values;
        }

        /** Returns whether its values are evenly spaced, but for rounding. */
        boolean isEven() {
            double[] sorted = Arrays.stream(groups().values).sorted().toArray();
            return IntStream.range(2, sorted.length)
                    .allMatch(i -> Math.abs((sorted[i] - sorted[i - 1]) / (sorted[1] - sorted[0]) - 1) < 0.15);
        }

        boolean isWhole() {
            return Arrays.stream(values).allMatch(value -> value == Math.rint(value));
        }

        /** Returns whether its values recur as those of units do. */
        boolean repeats() {
            return recurs() && areUnits(groups());
        }

        /** Returns false if a few rows show that they do not. */
        boolean recurs() {
            int alone = 0;
            for (int probe = 0; probe < PROBES; probe++) {
                alone += isAlone((int) ((long) probe * values.length / PROBES)) ? 1 : 0;
            }
            return alone < PROBES - 1;
        }

        private boolean isAlone(int row) {
            double own = values[row];
            for (int i = 0; i < values.length; i++) {
                if (values[i] == own && i != row) {
                    return false;
                }
            }
            return true;
        }
    }

    private final Dataset sample;

    /** Reads the table's lost labels, if it has any. */
    public Axes(Scan scan, List<String> absorbed) {
        sample = scan.sample();
        Layout layout = sample.layout();
        scan.labels().forEach((role, ofRow) -> {
            Column column = column(
                    new Role(role.column(), role.kind() == Role.Kind.DATE ? role.kind() : Role.Kind.NUMBER, List.of()),
                    rows -> Dense.tabulate(rows.size(), i -> ofRow.applyAsDouble(rows.sourceRow(i))));
            lost.add(column);
            if (role.kind() == Role.Kind.DATE
                    && 2
                                    * Arrays.stream(column.values())
                                            .filter(DatePart::isDay)
                                            .count()
                            > sample.size()) {
                numbers.add(column);
            }
        });
        for (String name : absorbed) {
            Role role = layout.roles().get(layout.role(name));
            addCategory(column(role, rows -> rows.role(name)), role.levels());
        }
        for (int t = 0; t < layout.terms().size(); t++) {
            Term term = layout.terms().get(t);
            int[] columns = layout.columnsOf(t);
            if (term.isNumber()) {
                numbers.add(column(Role.number(term.name()), rows -> rows.column(columns[0])));
            } else if (term.isStraight() && term.contrasts() == 1) {
                flags.add(column(Role.label(term.name()), rows -> rows.column(columns[0])));
            } else if (term.isStraight() && term.contrasts() > 1) {
                int category = t;
                addCategory(
                        column(Role.label(term.name()), rows -> rows.levels(category)),
                        Stream.concat(
                                        Stream.of(""),
                                        term.columns().stream()
                                                .limit(term.contrasts())
                                                .map(name -> name.substring(name.lastIndexOf('=') + 1)))
                                .toList());
            }
        }
    }

    /** Returns whether a column's name says that it is a unit or a time, whose effects the forms of the noise allow for. */
    public static boolean isNamed(String column) {
        return UNIT.matcher(column).find() || TIME.matcher(column).find();
    }

    static boolean areUnits(Groups groups) {
        return groups.largest() <= LARGEST * groups.ofRow.length
                && Arrays.stream(groups.sizes).filter(size -> size == 1).count() <= MOST_ALONE * groups.ofRow.length;
    }

    static boolean goesOneWay(double[] values) {
        return IntStream.range(1, values.length).allMatch(i -> values[i] >= values[i - 1])
                || IntStream.range(1, values.length).allMatch(i -> values[i] <= values[i - 1]);
    }

    /** Matches a name whose last word is one of these, as in firm_id, FiscalYear or Subject. */
    static Pattern named(String words) {
        return Pattern.compile("(^|[ _.-]|(?<=\\p{Ll})(?=\\p{Lu}))(?i:" + words + ")([ _.-]?(?i:no|nr|num|number))?$");
    }

    private Column column(Role role, Function<Dataset, double[]> values) {
        return new Column(new Suspect.Axis(role, values), sample);
    }

    /** Labels that are numbers or dates are times too. A feature's baseline has lost its label, so each likely place is tried. */
    private void addCategory(Column category, List<String> labels) {
        categories.add(category);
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
            numbers.add(column(
                    new Role(category.name(), dates ? Role.Kind.DATE : Role.Kind.NUMBER, List.of()),
                    rows -> Arrays.stream(category.axis.values().apply(rows))
                            .map(code -> code <= 0 ? first : values[(int) code])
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
}
