package occam.datasets.synthetic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import occam.core.data.Role;

/**
 * An immutable recipe for data with a known truth. The same recipe and seed always give the same sample.
 *
 * <pre>{@code
 * Sample sample = Generator.of(Kind.SPARSE).withRows(1000).withFeatures(100).with("snr", "1").generate(seed);
 * }</pre>
 */
public final class Generator {
    /** The most cells of a sample, which then takes 8 GB. */
    public static final long MAX_CELLS = 1_000_000_000L;

    /**
     * The designs. Each has {@code rows} and {@code features}; {@link Generator#describe} gives its other options. Any
     * {@code test-rows} follow the others under the same truth, and have 1 in a column {@code test}.
     */
    public enum Kind {
        /**
         * Unit-variance columns with correlation ρ^|i − j|, of which {@code true-features} have a weight. {@code snr}
         * is the signal's variance over the noise's. {@code weights} are {@code signs} (±1), {@code scalar} (normal),
         * {@code diagonal} (normal, each on its own scale) or {@code zellner} (normal, with the columns' covariance as
         * precision), or a list of the first columns' weights, the rest being 0. A {@code noise-sd} replaces {@code
         * snr}. Under the {@code family} {@code binomial}, {@code poisson} or {@code count}, the weights are on the
         * scale of the log odds or log mean, and {@code snr} scales those that are drawn.
         */
        SPARSE(Linear.OPTIONS + " family=gaussian dispersion=0.5"),
        /** Independent columns and an unrelated target. */
        NOISE("features=50"),
        /** As sparse, with the log of the noise's sd equal to {@code noise-slope} × x1, up to a constant. */
        HETEROSCEDASTIC(Linear.OPTIONS + " noise-slope=0.7"),
        /** As sparse, with a {@code group} column; the last group's noise sd is {@code noise-ratio} × the first's. */
        GROUPED(Linear.OPTIONS + " groups=4 noise-ratio=4"),
        /** As sparse, with Student-t noise on {@code noise-df} degrees of freedom. */
        HEAVY_TAILED(Linear.OPTIONS + " noise-df=3"),
        /** As sparse, with AR(1) noise in row order. */
        AUTOCORRELATED(Linear.OPTIONS + " noise-correlation=0.7"),
        /** Equally likely regimes, independent of x, each with a standard normal intercept and weights. */
        REGIMES("features=3 regimes=3 noise-sd=0.5"),
        /** As regimes, but in equally long runs along a {@code time} column. */
        BREAKS("features=3 regimes=3 noise-sd=0.5"),
        /** Columns x, x^2, … of x uniform on (−1, 1), and a target that is a polynomial of the given degree. */
        POLYNOMIAL("features=9 degree=3 snr=10"),
        /** Katrutsa and Strijov's (2015) first stress design: collinear columns unrelated to y. */
        COLLINEAR_UNRELATED("features=50 correlation=0.99"),
        /** Their second: random columns, the first of them close to y. */
        ONE_CLOSE("features=50 correlation=0.99"),
        /** Their third: every column correlated with y. */
        ALL_CLOSE("features=50 correlation=0.99"),
        /** Their fourth: an orthogonal set that explains y, then correlated copies of its columns in turn. */
        ORTHOGONAL_COPIES("features=50 true-features=10 correlation=0.99 snr=100");

        private final String defaults;

        Kind(String defaults) {
            this.defaults = "rows=200 test-rows=0 " + defaults;
        }

        /** Reads a kind as users spell it, such as {@code heavy-tailed}. */
        public static Kind parse(String text) {
            return Words.choice("generator", text, Kind.class);
        }

        @Override
        public String toString() {
            return Words.spelling(this);
        }
    }

    private final Kind kind;
    private final Map<String, String> options;

    private Generator(Kind kind, Map<String, String> options) {
        this.kind = kind;
        this.options = Collections.unmodifiableMap(options);
    }

    /** Returns the design with its default options. */
    public static Generator of(Kind kind) {
        Map<String, String> options = new LinkedHashMap<>();
        for (String pair : kind.defaults.split(" ", -1)) {
            options.put(pair.substring(0, pair.indexOf('=')), pair.substring(pair.indexOf('=') + 1));
        }
        return new Generator(kind, options);
    }

    /** Returns the design with this size and its other options at their defaults. */
    public static Generator of(Kind kind, int rows, int features) {
        return of(kind).withRows(rows).withFeatures(features);
    }

    /** Returns a copy that makes this many rows. */
    public Generator withRows(int rows) {
        return with("rows", Integer.toString(rows));
    }

    /** Returns a copy that makes this many feature columns. */
    public Generator withFeatures(int features) {
        return with("features", Integer.toString(features));
    }

    /** Returns a copy with a numeric option set. */
    public Generator with(String option, double value) {
        return with(option, Double.toString(value));
    }

    /** Returns a copy with an option set; one that this design lacks fails with the nearest name. */
    public Generator with(String option, String text) {
        String name = Words.resolve("option", option, options.keySet());
        Map<String, String> changed = new LinkedHashMap<>(options);
        changed.put(name, text.equals("auto") && kind.defaults.contains(name + "=auto") ? text : checked(name, text));
        return new Generator(kind, changed);
    }

    /** Returns the design. */
    public Kind kind() {
        return kind;
    }

    /** Returns the names of this design's options. */
    public List<String> optionNames() {
        return new ArrayList<>(options.keySet());
    }

    /** Returns every option, as {@link #with(String, String)} reads it back. */
    public Map<String, String> describe() {
        return options;
    }

    /** Makes a sample. {@code true-features} and {@code degree} are held to the number of features. */
    public Sample generate(long seed) {
        long rows = (long) count("rows") + count("test-rows");
        if (rows * (count("features") + 1L) > MAX_CELLS) {
            throw new InvalidInputException(
                    "%d rows of %d features are more than %,d cells. Ask for fewer.",
                    rows, count("features"), MAX_CELLS);
        }
        Draws draws = new Draws(seed, (int) rows);
        Sample sample = switch (kind) {
            case SPARSE, HETEROSCEDASTIC, GROUPED, HEAVY_TAILED, AUTOCORRELATED -> Linear.sample(this, draws);
            case NOISE -> Collinear.unrelated(count("features"), 0, draws);
            case REGIMES, BREAKS -> Regimes.sample(this, draws);
            case POLYNOMIAL -> Polynomial.sample(this, draws);
            case COLLINEAR_UNRELATED -> Collinear.unrelated(count("features"), number("correlation"), draws);
            case ONE_CLOSE -> Collinear.close(count("features"), 1, number("correlation"), draws);
            case ALL_CLOSE -> Collinear.close(count("features"), count("features"), number("correlation"), draws);
            case ORTHOGONAL_COPIES -> Collinear.orthogonalCopies(this, draws);
        };
        double[] marks = new double[draws.rows()];
        Arrays.fill(marks, count("rows"), marks.length, 1);
        return count("test-rows") == 0 ? sample : sample.withRole(Role.number("test"), marks);
    }

    String text(String option) {
        return Objects.requireNonNull(options.get(option));
    }

    int count(String option) {
        return Integer.parseInt(text(option));
    }

    double number(String option) {
        return Double.parseDouble(text(option));
    }

    private static String checked(String name, String text) {
        return switch (name) {
            case "weights" ->
                Linear.isFixed(text)
                        ? Words.joined(Words.list(text).stream()
                                .map(w -> between("A weight", w, -1_000_000, 1_000_000))
                                .toList())
                        : Words.spelling(Words.choice("kind of weights", text, Linear.Weights.class));
            case "family" -> Words.resolve(name, text, List.of("gaussian", "binomial", "poisson", "count"));
            case "intercept" -> between(name, text, -1_000_000, 1_000_000);
            case "rows", "groups" -> Integer.toString(Require.atLeast(name, Words.count(name, text), 2));
            case "features", "regimes" -> Integer.toString(Require.atLeast(name, Words.count(name, text), 1));
            case "true-features", "degree", "test-rows" ->
                Integer.toString(Require.atLeast(name, Words.count(name, text), 0));
            case "correlation", "noise-correlation" -> between(name, text, -1, 1);
            case "noise-slope" -> between(name, text, -10, 10);
            case "noise-df" -> between(name, text, 2, 1000);
            default -> Words.spelling(Require.positive(name, Words.number(name, text)));
        };
    }

    private static String between(String name, String text, int low, int high) {
        double value = Words.number(name, text);
        if (!(value > low && value < high)) {
            throw new InvalidInputException("%s must be above %d and below %d, not %s.", name, low, high, text);
        }
        return Words.spelling(value);
    }

    @Override
    public String toString() {
        return kind + " " + options;
    }
}
