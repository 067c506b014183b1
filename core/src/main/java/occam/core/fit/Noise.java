package occam.core.fit;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Role;
import occam.core.fit.noise.ClusterNoise;
import occam.core.fit.noise.GivenNoise;
import occam.core.fit.noise.GroupNoise;
import occam.core.fit.noise.KernelNoise;
import occam.core.fit.noise.KnownNoise;
import occam.core.fit.noise.NoiseForm;
import occam.core.fit.noise.NoiseSetting;
import occam.core.fit.noise.NoiseType;
import occam.core.fit.noise.RobustNoise;
import occam.core.fit.noise.SerialNoise;
import occam.core.fit.noise.VarianceNoise;
import occam.core.linalg.Matrix;
import occam.core.predict.NoiseLaw;
import occam.core.stats.CrossProducts;

/**
 * A hypothesis about B, the precision of the noise. B is always β times a shape.
 *
 * @param kind the form of B
 * @param columns the columns that the form reads
 * @param matrix the user's matrix, for {@link Kind#MATRIX} alone
 */
public record Noise(Kind kind, List<String> columns, Optional<GivenMatrix> matrix) {
    /** The forms of B. */
    public enum Kind {
        /** The same precision for every row. */
        SCALAR(KnownNoise.SCALAR),
        /** Precision in proportion to a column of known weights. */
        WEIGHTS(KnownNoise.WEIGHTS),
        /** One precision for each level of a column. */
        GROUPS(GroupNoise.TYPE),
        /** A log variance that is linear in some columns. */
        VARIANCE(VarianceNoise.TYPE),
        /** One precision for each row under a gamma prior: Student-t noise. */
        ROBUST(RobustNoise.TYPE),
        /** Correlation ρ between neighbouring rows. */
        AR1(SerialNoise.TYPE),
        /** Correlation ρ between rows that share a level of a column. */
        CLUSTERS(ClusterNoise.TYPE),
        /** Correlation that decays exponentially with the distance between coordinates. */
        KERNEL(KernelNoise.TYPE),
        /** β times a given matrix. */
        MATRIX(GivenNoise.TYPE);

        @SuppressWarnings("ImmutableEnumChecker") // A type holds only unmodifiable lists and stateless functions.
        private final NoiseType type;

        Kind(NoiseType type) {
            this.type = type;
        }

        /** Returns the record that forecasts a new row's noise under this form, and is saved. */
        public Class<? extends NoiseLaw> law() {
            return type.law();
        }

        private boolean takesMatrix() {
            return type.argument().equals(NoiseType.Argument.FILE);
        }
    }

    /** See {@link Kind#SCALAR}. */
    public static final Noise SCALAR = of(Kind.SCALAR);

    /** See {@link Kind#ROBUST}. */
    public static final Noise ROBUST = of(Kind.ROBUST);

    /** See {@link Kind#AR1}. */
    public static final Noise AR1 = of(Kind.AR1);

    /** Checks that the form has what it needs and no more. */
    public Noise {
        columns = List.copyOf(columns);
        String usage = kind.type.argument().usage();
        if (!kind.type.argument().takes(columns.size()) || matrix.isPresent() != kind.takesMatrix()) {
            throw new InvalidInputException(
                    "Write this noise as --noise %s%s.",
                    Words.spelling(kind), usage.isEmpty() ? ", with nothing after it" : usage);
        }
    }

    /** See {@link Kind#WEIGHTS}. */
    public static Noise weights(String column) {
        return of(Kind.WEIGHTS, column);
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

    /** See {@link Kind#KERNEL}. */
    public static Noise kernel(String... coordinates) {
        return of(Kind.KERNEL, coordinates);
    }

    /** Returns β times the given precision, which has a row for each row of data. */
    public static Noise matrix(Matrix precision) {
        return new Noise(Kind.MATRIX, List.of(), Optional.of(GivenMatrix.of("B", precision)));
    }

    /** Reads a form as on the command line, such as {@code ar1} or {@code groups:site}. */
    public static Noise parse(String text) {
        String[] parts = text.split(":", 2);
        Kind kind = Words.choice("noise", parts[0], Kind.class);
        String argument = parts.length < 2 ? "" : parts[1].strip();
        if (argument.isEmpty()) {
            return of(kind);
        }
        return kind.takesMatrix()
                ? new Noise(kind, List.of(), Optional.of(GivenMatrix.unread(argument)))
                : new Noise(kind, kind.type.argument().split(argument), Optional.empty());
    }

    private static Noise of(Kind kind, String... columns) {
        return new Noise(kind, List.of(columns), Optional.empty());
    }

    /** Returns the roles that a design needs for this form. */
    public List<Role> roles() {
        return kind.type.argument().rolesOf(columns);
    }

    /** Returns the hyperparameters that a user may fix, with a family written as in {@code ratio[…]}. */
    List<String> fixable() {
        return kind.type.fixable();
    }

    /** Returns the form over these rows, for one that does not {@link #streams stream}. */
    NoiseForm form(Dataset rows, Map<String, Double> fixed, int weights) {
        return Objects.requireNonNull(kind.type.form())
                .apply(new NoiseSetting(
                        rows,
                        columns,
                        fixed,
                        weights,
                        () -> matrix.orElseThrow().covariance(rows)));
    }

    /** Returns whether its columns stay features by default, as coordinates and variance columns do. */
    public boolean keepsColumnsAsFeatures() {
        return kind.type.argument().repeats();
    }

    /** Returns whether one streaming pass gives all that this form needs, so that the rows need not fit in memory. */
    public boolean streams() {
        return kind.type.form() == null;
    }

    /** Reads the design once under a form that {@link #streams}. */
    public CrossProducts products(Design design, Execution execution) {
        if (!streams()) {
            throw new IllegalStateException("--noise " + this + " needs the rows themselves.");
        }
        return columns.isEmpty()
                ? CrossProducts.of(design, execution)
                : CrossProducts.weighted(design, columns.get(0), execution);
    }

    /** Returns whether it needs a matrix over all the rows, of which there may then be {@link GivenMatrix#MAX_SIZE}. */
    public boolean isDense() {
        return kind.type.dense();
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
                            Words.spelling(kind), GivenMatrix.MAX_SIZE);
                }
            });
        }
        Dataset data = design.load(execution);
        if (data.size() == 0) {
            throw new InvalidInputException("There are no usable rows to fit. Check the table.");
        }
        return data;
    }

    /** Returns a copy whose matrix, if it is yet to be read, comes from the reader. */
    public Noise read(Function<String, GivenMatrix> reader) {
        return new Noise(kind, columns, matrix.map(given -> given.read(reader)));
    }

    @Override
    public String toString() {
        String argument = matrix.map(GivenMatrix::name).orElse(String.join(",", columns));
        return Words.spelling(kind) + (argument.isEmpty() ? "" : ":" + argument);
    }
}
