package occam.core.fit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Cycle;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Role;
import occam.core.data.Rows;
import occam.core.family.Family;
import occam.core.fit.noise.GivenNoise;
import occam.core.fit.noise.GroupNoise;
import occam.core.fit.noise.JointLaw;
import occam.core.fit.noise.KernelNoise;
import occam.core.fit.noise.KnownNoise;
import occam.core.fit.noise.NoiseForm;
import occam.core.fit.noise.NoiseSetting;
import occam.core.fit.noise.PlainClusters;
import occam.core.fit.noise.RobustNoise;
import occam.core.fit.noise.RowWeights;
import occam.core.fit.noise.SerialNoise;
import occam.core.fit.noise.VarianceNoise;
import occam.core.fit.noise.Whitening;
import occam.core.fit.prior.Frame;
import occam.core.linalg.Matrix;
import occam.core.predict.NoiseLaw;
import occam.core.stats.CountedProducts;
import occam.core.stats.CrossProducts;
import org.jspecify.annotations.Nullable;

/**
 * A hypothesis about B, the precision of the noise. B is always β times a shape.
 *
 * @param kind the form of B
 * @param columns the columns that the form reads
 * @param matrix the user's matrix, for {@link Kind#MATRIX} alone
 * @param more further forms that hold together with this one
 * @param absorbed the columns whose levels each have an effect with a flat prior, which B then gives no weight
 */
public record Noise(
        Kind kind, List<String> columns, Optional<GivenMatrix> matrix, List<Noise> more, List<String> absorbed) {
    /** What a form does to the rows. */
    private enum Action {
        /** Gives them known weights, or none. */
        WEIGHS,
        /** Gives them variances of their own. */
        SCALES,
        /** Adds an effect that those of one level share. */
        SHARES,
        /** Adds an effect that is made of pieces. */
        SMOOTHS,
        /** Correlates them over time. */
        PERSISTS,
        /** Needs a matrix over them all. */
        DENSE
    }

    /** The forms of B. */
    @SuppressWarnings("ImmutableEnumChecker") // its lists are unmodifiable, and its functions have no state
    public enum Kind {
        /** The same precision for every row. */
        SCALAR(Argument.NONE, Action.WEIGHS, NoiseLaw.Constant.class, null),
        /** Precision in proportion to a column of known weights. */
        WEIGHTS(Argument.NUMBER, Action.WEIGHS, KnownNoise.Weighted.class, RowWeights::ofWeights),
        /** Each row stands for as many rows as a column says. */
        COUNTS(Argument.NUMBER, Action.WEIGHS, KnownNoise.Weighted.class, RowWeights::ofWeights),
        /** The variance of each row is what a column says, as in a meta-analysis. So β is 1. */
        KNOWN(Argument.NUMBER, Action.SCALES, KnownNoise.Variances.class, RowWeights::ofVariances),
        /** One precision for each level of a column. */
        GROUPS(Argument.LABEL, Action.SCALES, GroupNoise.Grouped.class, GroupNoise::new, "ratio[…]"),
        /** A log variance that is linear in some columns. */
        VARIANCE(Argument.NUMBERS, Action.SCALES, VarianceNoise.LogLinear.class, VarianceNoise::new, "slope[…]"),
        /** One precision for each row under a gamma prior: Student-t noise. */
        ROBUST(Argument.NONE, Action.SCALES, RobustNoise.HeavyTailed.class, RobustNoise::new, "nu"),
        /** Correlation ρ between rows that are neighbours in the table, or in a column of times. */
        AR1(Argument.TIME, Action.PERSISTS, SerialNoise.Serial.class, SerialNoise::new, "rho"),
        /** Correlation ρ between rows that share a level of a column. */
        CLUSTERS(Argument.UNIT_AND_SLOPE, Action.SHARES, PlainClusters.Clustered.class, null, "rho", "share[…]"),
        /** Correlation that decays exponentially with the distance between coordinates. */
        KERNEL(Argument.NUMBERS, Action.DENSE, KernelNoise.KernelLaw.class, KernelNoise::new, "range", "nugget"),
        /** β times a given matrix. */
        MATRIX(Argument.FILE, Action.DENSE, NoiseLaw.Constant.class, GivenNoise::new),
        /** An effect for each unit, and correlation ρ between a unit's rows one step apart in time. */
        PANEL(Argument.UNIT_AND_TIME, Action.PERSISTS, JointLaw.class, SerialNoise::new, "rho", "share[…]"),
        /** An independent error in each row, on top of noise that is correlated over time, or in the logarithm of a count's mean. */
        NUGGET(Argument.NONE, Action.SHARES, JointLaw.class, null, "share[…]"),
        /** A second lag in noise that is correlated over time. That is then AR(2), as smooth or swinging errors are. */
        LAG2(Argument.NONE, Action.SHARES, JointLaw.class, null, "partial"),

        /** An effect that rows share if their times are at the same point of a cycle, such as a weekday. */
        SEASON(Argument.TIME_AND_CYCLE, Action.SMOOTHS, JointLaw.class, null, "rho", "share[…]"),
        /** An effect that changes smoothly over two coordinates. Unlike a kernel, it suits any family and any number of rows. */
        FIELD(Argument.PLACE, Action.SMOOTHS, JointLaw.class, null, "rho", "share[…]"),
        /** An effect that rows share if they have the same levels of several columns, such as a site and a patient's number there. */
        CELLS(Argument.LABELS, Action.SMOOTHS, JointLaw.class, null, "rho", "share[…]"),
        /** An effect for each stretch of rows between two places where the features jump, as where files were stacked. */
        BATCHES(Argument.NONE, Action.SMOOTHS, JointLaw.class, null, "rho", "share[…]");

        final Argument argument;
        private final Action action;
        private final Class<? extends NoiseLaw> law;

        /** Makes it from the rows. Scalar noise has none, nor do the random effects that only a joint form has. */
        final @Nullable Function<NoiseSetting, NoiseForm> form;

        /** The hyperparameters that a user may fix. */
        private final List<String> fixable;

        Kind(
                Argument argument,
                Action action,
                Class<? extends NoiseLaw> law,
                @Nullable Function<NoiseSetting, NoiseForm> form,
                String... fixable) {
            this.argument = argument;
            this.action = action;
            this.law = law;
            this.form = form;
            this.fixable = List.of(fixable);
        }

        /** Returns the record that forecasts a new row's noise under this form, and is saved. */
        public Class<? extends NoiseLaw> law() {
            return law;
        }

        /** Returns whether one noise may have several forms of this kind. */
        public boolean repeats() {
            return this == CLUSTERS || this == SEASON;
        }

        boolean correlatesRows() {
            return action == Action.PERSISTS || action == Action.DENSE;
        }
    }

    /** See {@link Kind#SCALAR}. */
    public static final Noise SCALAR = of(Kind.SCALAR);

    /** See {@link Kind#ROBUST}. */
    public static final Noise ROBUST = of(Kind.ROBUST);

    /** See {@link Kind#AR1}. */
    public static final Noise AR1 = of(Kind.AR1);

    /** See {@link Kind#NUGGET}. */
    public static final Noise NUGGET = of(Kind.NUGGET);

    /** See {@link Kind#LAG2}. */
    public static final Noise LAG2 = of(Kind.LAG2);

    /** See {@link Kind#BATCHES}. */
    public static final Noise BATCHES = of(Kind.BATCHES);

    /** Checks that the form has what it needs and no more. */
    public Noise {
        columns = List.copyOf(columns);
        more = List.copyOf(more);
        absorbed = List.copyOf(absorbed);
        List<Kind> kinds = Stream.concat(Stream.of(kind), more.stream().map(Noise::kind))
                .filter(each -> !each.repeats())
                .toList();
        if (!more.isEmpty()
                && (kinds.contains(Kind.ROBUST)
                        || kinds.stream().filter(Kind::correlatesRows).count() > 1
                        || Set.copyOf(kinds).size() < kinds.size()
                        || (kinds.contains(Kind.KNOWN) && kinds.size() > 1)
                        || kinds.containsAll(List.of(Kind.WEIGHTS, Kind.COUNTS)))) {
            throw new InvalidInputException(
                    "These forms of --noise do not combine. Take any clusters and seasons, either with known or with one each of weights, groups, variance, field, cells, batches, nugget and lag2, and one of ar1, panel, kernel and matrix. To rank forms, use compare.");
        }
        String usage = kind.argument.usage;
        if (!kind.argument.takes(columns.size()) || matrix.isPresent() != (kind == Kind.MATRIX)) {
            throw new InvalidInputException(
                    "Write this noise as --noise %s%s.",
                    Words.spelling(kind), usage.isEmpty() ? ", with nothing after it" : usage);
        }
        if (kind == Kind.SEASON) {
            columns = List.of(columns.get(0), new Cycle(columns.get(1)).name());
        }
    }

    /** Takes one form, with nothing absorbed. */
    public Noise(Kind kind, List<String> columns, Optional<GivenMatrix> matrix) {
        this(kind, columns, matrix, List.of(), List.of());
    }

    /** See {@link Kind#PANEL}. */
    public static Noise panel(String unit, String time) {
        return of(Kind.PANEL, unit, time);
    }

    /** Returns a panel in which each unit's rows are in order of time, one step apart. */
    public static Noise panel(String unit) {
        return of(Kind.PANEL, unit);
    }

    /** Returns {@link Kind#AR1} noise along one column of times, or along parts such as a year and a month. */
    public static Noise ar1(String... time) {
        return of(Kind.AR1, time);
    }

    /** Returns the noise under which both forms hold, such as weights with clusters. Scalar noise after weights stays, to say that there is nothing more. */
    public Noise and(Noise other) {
        List<Noise> all = Stream.concat(parts().stream(), other.parts().stream())
                .filter(part -> part.kind != Kind.SCALAR || (kind == Kind.WEIGHTS && isKnown() && other.isKnown()))
                .distinct()
                .toList();
        Noise first = all.isEmpty() ? SCALAR : all.get(0);
        return new Noise(
                        first.kind,
                        first.columns,
                        first.matrix,
                        all.stream().skip(1).toList(),
                        absorbed)
                .absorbing(other.absorbed);
    }

    /** Returns this noise with these columns absorbed too. */
    public Noise absorbing(List<String> names) {
        return names.isEmpty()
                ? this
                : new Noise(
                        kind,
                        columns,
                        matrix,
                        more,
                        Stream.concat(absorbed.stream(), names.stream())
                                .distinct()
                                .toList());
    }

    /** Returns this noise with nothing absorbed. */
    public Noise forms() {
        return new Noise(kind, columns, matrix, more, List.of());
    }

    /** Returns each form on its own. */
    public List<Noise> parts() {
        return Stream.concat(Stream.of(new Noise(kind, columns, matrix)), more.stream())
                .toList();
    }

    /** See {@link Kind#WEIGHTS}. */
    public static Noise weights(String column) {
        return of(Kind.WEIGHTS, column);
    }

    /** See {@link Kind#COUNTS}. */
    public static Noise counts(String column) {
        return of(Kind.COUNTS, column);
    }

    /** See {@link Kind#GROUPS}. */
    public static Noise groups(String column) {
        return of(Kind.GROUPS, column);
    }

    /** See {@link Kind#VARIANCE}. */
    public static Noise variance(String... columns) {
        return of(Kind.VARIANCE, columns);
    }

    /** See {@link Kind#CLUSTERS}. */
    public static Noise clusters(String column) {
        return of(Kind.CLUSTERS, column);
    }

    /** Returns clusters each of which has an intercept and a slope on a number, which are correlated. */
    public static Noise clusters(String column, String slope) {
        return of(Kind.CLUSTERS, column, slope);
    }

    /** Returns {@link Kind#SEASON} noise, whose cycle is {@code hour}, {@code weekday} or {@code month} of a date, or a period such as {@code 12}. */
    public static Noise season(String time, String cycle) {
        return of(Kind.SEASON, time, cycle);
    }

    /** See {@link Kind#FIELD}. */
    public static Noise field(String x, String y) {
        return of(Kind.FIELD, x, y);
    }

    /** See {@link Kind#CELLS}. */
    public static Noise cells(String... columns) {
        return of(Kind.CELLS, columns);
    }

    /** See {@link Kind#KNOWN}. */
    public static Noise known(String variances) {
        return of(Kind.KNOWN, variances);
    }

    /** Returns whether the rows' variances are given, which leaves no β to estimate. */
    public boolean hasKnownVariances() {
        return firstColumns(Kind.KNOWN).findAny().isPresent();
    }

    /** Returns, for each slope that clusters have of their own, their column and the number's. */
    public List<List<String>> slopes() {
        return parts().stream()
                .filter(part -> part.kind == Kind.CLUSTERS && part.columns.size() == 2)
                .map(Noise::columns)
                .toList();
    }

    /** See {@link Kind#KERNEL}. */
    public static Noise kernel(String... coordinates) {
        return of(Kind.KERNEL, coordinates);
    }

    /** Returns β times the given precision, which has a row for each row of data. */
    public static Noise matrix(Matrix precision) {
        return new Noise(Kind.MATRIX, List.of(), Optional.of(GivenMatrix.of("B", precision)));
    }

    /** Reads a form as on the command line, such as {@code ar1} or {@code groups:site}, or several with + between them. */
    public static Noise parse(String text) {
        if (text.indexOf('+') < 0) {
            return parseOne(text);
        }
        String names = Stream.of(Kind.values()).map(Words::spelling).collect(Collectors.joining("|"));
        return Stream.of(text.split("(?i)\\s*\\+\\s*(?=(" + names + ")\\s*(:|\\+|$))"))
                .map(Noise::parseOne)
                .reduce(Noise::and)
                .orElse(SCALAR);
    }

    private static Noise parseOne(String text) {
        String[] parts = text.split(":", 2);
        Kind kind = Words.choice("noise", parts[0], Kind.class);
        String argument = parts.length < 2 ? "" : parts[1].strip();
        if (argument.isEmpty()) {
            return of(kind);
        }
        return kind == Kind.MATRIX
                ? new Noise(kind, List.of(), Optional.of(GivenMatrix.unread(argument)))
                : new Noise(kind, kind.argument.split(argument), Optional.empty());
    }

    private static Noise of(Kind kind, String... columns) {
        return new Noise(kind, List.of(columns), Optional.empty());
    }

    /** Returns the roles that a design needs for this form. */
    public List<Role> roles() {
        return roles(List.of(this));
    }

    /** Returns the roles that these forms need. A column whose numbers one of them needs gives its levels as numbers too. */
    public static List<Role> roles(List<Noise> noises) {
        if (noises.size() > 1 && noises.stream().anyMatch(Noise::countsRows)) {
            throw new InvalidInputException(
                    "--noise counts changes the number of rows, so no other noise can be ranked against it. Leave the others out.");
        }
        List<Role> all = Stream.concat(
                        noises.stream()
                                .flatMap(noise -> noise.parts().stream())
                                .flatMap(part -> part.kind.argument.rolesOf(part.columns)),
                        noises.stream()
                                .flatMap(noise -> noise.absorbed.stream())
                                .map(Role::label))
                .toList();
        return all.stream()
                .filter(role -> role.kind() != Role.Kind.LABEL
                        || all.stream()
                                .noneMatch(other -> other.kind() != Role.Kind.LABEL
                                        && other.column().equalsIgnoreCase(role.column())))
                .toList();
    }

    /** Returns the columns whose levels have effects of their own, absorbed or random. */
    public List<String> effects() {
        return Stream.of(absorbed.stream(), firstColumns(Kind.PANEL), firstColumns(Kind.CLUSTERS))
                .flatMap(names -> names)
                .distinct()
                .toList();
    }

    /** Returns the hyperparameters that a user may fix, with a family written as in {@code ratio[…]}. */
    List<String> fixable() {
        return parts().stream().flatMap(part -> part.kind.fixable.stream()).toList();
    }

    /** Returns it over some rows, whose roles it reads. */
    public NoiseOfRows over(Dataset rows) {
        return new NoiseOfRows(this, rows);
    }

    Stream<String> firstColumns(Kind wanted) {
        return parts().stream().filter(part -> part.kind == wanted).map(part -> part.columns.get(0));
    }

    /** Returns the products by which features are scaled and set aside: those under all of the noise that needs no estimate. */
    public CrossProducts unshaped(Dataset rows, int[] wanted, Execution execution) {
        if (absorbed.isEmpty()) {
            return Whitening.plain(rows, wanted, execution);
        }
        Noise known = isKnown() ? this : SCALAR.absorbing(absorbed);
        return known.over(rows)
                .form(Map.of(), new Frame(true, List.of(), List.of(), List.of()), 0, true)
                .products(new double[0], wanted, execution);
    }

    private boolean isKnown() {
        return does(Action.WEIGHS);
    }

    /** Returns whether each of its forms does one of these things. */
    private boolean does(Action... actions) {
        return parts().stream().allMatch(part -> List.of(actions).contains(part.kind.action));
    }

    /** Returns whether it only weighs the rows and adds effects to them, as can be done in any family's link. */
    public boolean isAdditive() {
        return does(Action.WEIGHS, Action.SHARES, Action.SMOOTHS, Action.PERSISTS);
    }

    /** Returns whether a family other than the Gaussian can have it. Only a dispersion can follow a variance, and a count's nugget would link all the steps of a series. */
    public boolean suits(Family family) {
        return parts().stream().allMatch(part -> switch (part.kind) {
            case VARIANCE -> family.hasDispersion();
            case NUGGET -> family == Family.COUNT && !isSerial();
            default -> part.isAdditive();
        });
    }

    /** Returns whether its effects are smooth in time or space, or those of cells or batches. */
    public boolean isSmooth() {
        return does(Action.SMOOTHS);
    }

    /** Returns whether each of its forms is scalar or of these kinds. */
    public boolean isOnly(Kind... kinds) {
        return parts().stream()
                .allMatch(part -> part.kind == Kind.SCALAR || List.of(kinds).contains(part.kind));
    }

    /** Returns whether any of its forms correlates the rows over time. */
    public boolean isSerial() {
        return parts().stream().anyMatch(part -> part.kind.action == Action.PERSISTS);
    }

    /** Returns the column of known weights or of counts, if there is one. */
    public Optional<String> weights() {
        return Stream.concat(firstColumns(Kind.WEIGHTS), firstColumns(Kind.COUNTS))
                .findFirst();
    }

    /** Returns its known weights or counts alone, or else scalar noise. */
    public Noise weighing() {
        return weights().map(countsRows() ? Noise::counts : Noise::weights).orElse(SCALAR);
    }

    /** Returns whether its weights count rows. */
    public boolean countsRows() {
        return firstColumns(Kind.COUNTS).findAny().isPresent();
    }

    /** Returns weighted products as the rows that they stand for, if the weights count rows. */
    public CrossProducts counting(CrossProducts weighted) {
        return countsRows() && !(weighted instanceof CountedProducts)
                ? new CountedProducts(weighted, weighted.meanWeight())
                : weighted;
    }

    /** Returns the rows without those to which it gives a weight of 0. */
    public Dataset counted(Dataset rows) {
        return weights()
                .map(rows::role)
                .map(weights -> {
                    IntStream.range(0, weights.length).forEach(i -> Rows.requireWeight(rows.sourceRow(i), weights[i]));
                    return rows.where(i -> weights[i] > 0);
                })
                .orElse(rows);
    }

    /** Fails unless cross-products are all that it needs. */
    public void requireStreams() {
        if (!streams()) {
            throw new InvalidInputException(
                    "%s needs the rows themselves. From statistics, use scalar noise or weights.",
                    absorbed.isEmpty() ? "--noise " + this : "--absorb");
        }
    }

    /** Returns the columns that stay features by default: coordinates, variance columns, the time of one series or of a season, and what has slopes. */
    public List<String> featureColumns() {
        return parts().stream()
                .flatMap(part -> switch (part.kind) {
                    case CLUSTERS -> part.columns.stream().skip(1);
                    case FIELD -> part.columns.stream();
                    case SEASON -> part.columns.stream().limit(1);
                    default -> part.columns.stream().filter(any -> part.kind.argument.repeats);
                })
                .toList();
    }

    /** Returns whether one streaming pass gives all that this form needs, so that the rows need not fit in memory. */
    public boolean streams() {
        return isKnown() && absorbed.isEmpty();
    }

    /** Reads the design once under a form that {@link #streams}. */
    public CrossProducts products(Design design, Execution execution) {
        if (!streams()) {
            throw new IllegalStateException("--noise " + this + " needs the rows themselves.");
        }
        return columns.isEmpty()
                ? CrossProducts.of(design, execution)
                : counting(CrossProducts.weighted(design, columns.get(0), execution));
    }

    /** Returns whether it needs a matrix over all the rows, of which there may then be {@link GivenMatrix#MAX_SIZE}. */
    public boolean isDense() {
        return parts().stream().anyMatch(part -> part.kind.action == Action.DENSE);
    }

    /** Returns the design's rows in memory. A form with a dense matrix refuses as soon as it has seen too many. */
    public Dataset load(Design design, Execution execution) {
        if (isDense()) {
            long[] rows = {0};
            design.scan(execution, Dataset::size, size -> {
                rows[0] += size;
                if (rows[0] > GivenMatrix.MAX_SIZE) {
                    throw new InvalidInputException(
                            "--noise %s needs a dense matrix over the rows, so it takes at most %,d rows. Use fewer"
                                    + " rows, or --noise ar1 or clusters, which have no limit.",
                            parts().stream()
                                    .filter(Noise::isDense)
                                    .map(part -> Words.spelling(part.kind))
                                    .findFirst()
                                    .orElseThrow(),
                            GivenMatrix.MAX_SIZE);
                }
            });
        }
        Dataset data = counted(design.load(execution));
        if (data.size() == 0) {
            throw new InvalidInputException("There are no usable rows to fit. Check the table.");
        }
        return data;
    }

    /** Returns a copy whose matrix, if it is yet to be read, comes from the reader. */
    public Noise read(Function<String, GivenMatrix> reader) {
        return new Noise(
                kind,
                columns,
                matrix.map(given -> given.read(reader)),
                more.stream().map(part -> part.read(reader)).toList(),
                absorbed);
    }

    /** Clusters with slopes have intercepts too, so those are not named again. */
    @Override
    public String toString() {
        return parts().stream()
                .filter(part -> slopes().stream().noneMatch(slope -> part.equals(clusters(slope.get(0)))))
                .map(Noise::spelling)
                .collect(Collectors.joining("+"));
    }

    private String spelling() {
        String argument = matrix.map(GivenMatrix::name)
                .orElse(
                        columns.size() == 1 || kind == Kind.CLUSTERS || kind == Kind.SEASON
                                ? String.join("/", columns)
                                : Words.joined(columns));
        return Words.spelling(kind) + (argument.isEmpty() ? "" : ":" + argument);
    }
}
