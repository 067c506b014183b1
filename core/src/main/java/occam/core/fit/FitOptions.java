package occam.core.fit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Collectors;
import occam.core.Require;
import occam.core.data.Layout;
import occam.core.family.Family;
import occam.core.option.Option;
import occam.core.option.OptionTable;
import occam.core.option.Options;
import occam.core.option.Syntax;
import occam.core.option.Topic;

/** One hypothesis about the weights and the noise, and how to fit it. Other analyses share the public options. */
public final class FitOptions extends Options<FitOptions> {
    private static final long serialVersionUID = 1L;
    private static final OptionTable TABLE = new OptionTable();

    /** The forms of A, for help. */
    public static final String WEIGHT_PRIORS = "The weights' prior: scalar, diagonal, zellner, full or matrix:FILE";

    /** The forms of B, for help. */
    public static final String NOISES =
            "The noise: scalar, weights:COL, counts:COL, known:COL, groups:COL, variance:COLS, robust, ar1[:TIME], clusters:COL[/X], panel:UNIT,TIME, season:TIME/CYCLE, field:X,Y, cells:COLS, batches, nugget, lag2, kernel:COLS or matrix:FILE; join forms with +";

    private static final Option<WeightPrior> WEIGHT_PRIOR = TABLE.add(
                    Topic.COMMON, "weight-prior FORM", weightPriorSyntax(), WeightPrior.SCALAR)
            .meaning(WEIGHT_PRIORS + ", or mixed: a few large effects over many small ones");

    /** See {@link #noise()}. */
    public static final Option<Noise> NOISE =
            TABLE.add(Topic.COMMON, "noise FORM", noiseSyntax(), Noise.SCALAR).meaning(NOISES);

    /** See {@link #family()}. */
    public static final Option<Family> FAMILY = TABLE.add(
                    Topic.COMMON, "family NAME", Syntax.choice(Family.class).orAuto(), null)
            .meaning(
                    "The target's kind: gaussian, binomial, multinomial, ordinal, poisson or count (default: auto, which never takes counts)");

    /** A column that is added to the log rate or the log odds. */
    public static final Option<String> OFFSET = TABLE.add(Topic.MODEL, "offset COL", Syntax.text(), null)
            .meaning("A column to add to the log rate or the log odds, such as the logarithm of an exposure");

    /** The column of how many trials each row's successes are out of. */
    public static final Option<String> TRIALS = TABLE.add(Topic.MODEL, "trials COL", Syntax.text(), null)
            .meaning("The target counts successes out of this many");

    /** An ordinal target's labels, from the lowest to the highest. */
    public static final Option<List<String>> LEVELS = TABLE.add(Topic.MODEL, "levels A,B", Syntax.names(), List.of())
            .meaning("An ordinal target's labels, lowest first (default: by number)");

    /** The label whose probability a binomial model gives. */
    public static final Option<String> POSITIVE = TABLE.add(Topic.MODEL, "positive LABEL", Syntax.text(), null)
            .meaning("The label whose probability a binomial model gives (default: the one that sorts last)");

    /** See {@link #always()}. */
    public static final Option<List<String>> ALWAYS = TABLE.add(Topic.COMMON, "always COLS", Syntax.names(), List.of())
            .meaning("Features that are in every model, and not shrunk");

    /** See {@link #withAbsorb}. */
    public static final Option<List<String>> ABSORB = TABLE.add(Topic.COMMON, "absorb COLS", Syntax.names(), List.of())
            .meaning("Columns whose levels each get a fixed effect, which is not listed");

    /** See {@link #intercept()}. */
    public static final Option<Boolean> NO_INTERCEPT =
            TABLE.flag(Topic.MODEL, "no-intercept").meaning("Fit through the origin");

    /** See {@link #priorMean()}. */
    public static final Option<Values> PRIOR_MEAN = TABLE.add(
                    Topic.MODEL, "prior-mean W", Syntax.parsedBy(Values::parse).repeated(), Values.NONE)
            .meaning("The weights' prior mean: one for all, one for each, or COL=W (default: 0)");

    /** See {@link Fixed#alpha}. */
    public static final Option<Values> ALPHA = TABLE.add(
                    Topic.MODEL,
                    "alpha A",
                    Syntax.parsedBy(Values::parse).repeated().checkedBy(Fixed::checkAlpha),
                    Values.NONE)
            .meaning("Fix the weight precision; diagonal also takes COL=A");

    /** See {@link Fixed#beta}. */
    public static final Option<Double> BETA = TABLE.add(Topic.MODEL, "beta B", Syntax.number(Require::positive), null)
            .meaning("Fix the noise precision");

    /** See {@link Fixed#g}. */
    public static final Option<ZellnerG> G = TABLE.add(
                    Topic.MODEL, "g G", Syntax.of(ZellnerG::parse).checkedBy(Fixed::checkG), ZellnerG.BY_EVIDENCE)
            .meaning("Zellner's g: a number, n or bric");

    /** See {@link Fixed#others}. */
    public static final Option<Values> FIX = TABLE.add(
                    Topic.MODEL,
                    "fix NAME=X",
                    Syntax.parsedBy(Values::parse).repeated().checkedBy(Fixed::checkOthers),
                    Values.NONE)
            .meaning("Fix rho, partial, share[COL], nu, range, nugget, ratio[LEVEL], slope[COL] or shrinkage");

    /** See {@link #minG()}. */
    public static final Option<Double> MIN_G = TABLE.add(
                    Topic.MODEL, "min-g G", Syntax.number(Require::nonNegative), null)
            .meaning("The least g, or rows × beta / alpha (default: the row count if features compete, else 0)");

    /** See {@link #maxIterations()}. */
    public static final Option<Integer> MAX_ITERATIONS =
            TABLE.add(Topic.SEARCH, "max-iterations N", Syntax.count(1), 1000).meaning("The most steps of a search");

    /** See {@link #tolerance()}. */
    public static final Option<Double> TOLERANCE = TABLE.add(
                    Topic.SEARCH, "tolerance NATS", Syntax.number(Require::positive), 1e-9)
            .meaning("Stop once a step gains less");

    /** Bayesian ridge regression with an intercept. */
    public static final FitOptions DEFAULTS = new FitOptions(Map.of());

    private FitOptions(Map<String, Object> given) {
        super(TABLE, given, FitOptions::new);
    }

    @Override
    protected FitOptions resolved() {
        return withWeightPrior(weightPrior());
    }

    /** Returns how a form of A is spelled. */
    public static Syntax<WeightPrior> weightPriorSyntax() {
        return Syntax.of(text -> WeightPrior.parse(text).read(MatrixText::parse))
                .printedBy(prior -> MatrixText.spell(prior, prior.matrix()))
                .abridgedBy(String::valueOf);
    }

    /** Returns how a form of B is spelled. */
    public static Syntax<Noise> noiseSyntax() {
        return Syntax.of(text -> Noise.parse(text).read(MatrixText::parse))
                .printedBy(noise -> noise.parts().stream()
                        .map(part -> MatrixText.spell(part, part.matrix()))
                        .collect(Collectors.joining("+")))
                .joinedBy("+")
                .abridgedBy(String::valueOf)
                .listingNames(noise ->
                        noise.parts().stream().anyMatch(part -> part.columns().size() > 1));
    }

    /** Returns the form of A, which unless it is given is Zellner's if g is given, and otherwise scalar. */
    public WeightPrior weightPrior() {
        return isGiven(G) && !isGiven(WEIGHT_PRIOR) ? WeightPrior.ZELLNER : get(WEIGHT_PRIOR);
    }

    /** Returns a copy with this {@link #weightPrior()}. */
    public FitOptions withWeightPrior(WeightPrior value) {
        return with(WEIGHT_PRIOR, value);
    }

    /** Returns the form of B, with the columns that are absorbed. */
    public Noise noise() {
        return get(NOISE).absorbing(get(ABSORB));
    }

    /** Returns a copy in which each level of these columns has an effect with a flat prior, as if it were forced in. */
    public FitOptions withAbsorb(List<String> columns) {
        return with(ABSORB, List.copyOf(columns));
    }

    /** Returns a copy with this {@link #noise()}. */
    public FitOptions withNoise(Noise value) {
        return with(NOISE, value.forms())
                .withAbsorb(value.absorbing(get(ABSORB)).absorbed());
    }

    /** Returns the features with flat priors, which A does not shrink. */
    public List<String> always() {
        return get(ALWAYS);
    }

    /** Returns a copy with this {@link #always()}. */
    public FitOptions withAlways(List<String> value) {
        return with(ALWAYS, List.copyOf(value));
    }

    /** Returns w₀ in the user's units; 0 where none is given. */
    public Values priorMean() {
        return get(PRIOR_MEAN);
    }

    /** Returns a copy with this {@link #priorMean()}. */
    public FitOptions withPriorMean(Values value) {
        return with(PRIOR_MEAN, value);
    }

    /** Returns the bound on Zellner's g, and on m β/α for the other forms. */
    public double minG() {
        return find(MIN_G).orElse(0.0);
    }

    /** Returns a copy with this {@link #minG()}. */
    public FitOptions withMinG(double value) {
        return with(MIN_G, value);
    }

    /** Returns the most steps of each search. */
    public int maxIterations() {
        return get(MAX_ITERATIONS);
    }

    /** Returns a copy with this {@link #maxIterations()}. */
    public FitOptions withMaxIterations(int value) {
        return with(MAX_ITERATIONS, value);
    }

    /** Returns the gain of a step, in nats, below which a search has converged. */
    public double tolerance() {
        return get(TOLERANCE);
    }

    /** Returns a copy with this {@link #tolerance()}. */
    public FitOptions withTolerance(double value) {
        return with(TOLERANCE, value);
    }

    /** Returns whether there is an intercept, which has a flat prior. */
    public boolean intercept() {
        return !get(NO_INTERCEPT);
    }

    /** Returns a copy with or without an intercept. */
    public FitOptions withIntercept(boolean present) {
        return with(NO_INTERCEPT, !present);
    }

    /** Returns the hyperparameters that the evidence does not choose. */
    public Fixed fixed() {
        return new Fixed(
                get(ALPHA),
                find(BETA)
                        .map(OptionalDouble::of)
                        .orElse(noise().hasKnownVariances() ? OptionalDouble.of(1) : OptionalDouble.empty()),
                get(G),
                get(FIX));
    }

    /** Returns a copy with these fixed hyperparameters and no others, under the same form of A. */
    public FitOptions withFixed(Fixed values) {
        FitOptions changed =
                resolved().with(ALPHA, values.alpha()).with(G, values.g()).with(FIX, values.others());
        return values.beta().isPresent() ? changed.withBeta(values.beta().getAsDouble()) : changed.without(BETA);
    }

    /** Returns a copy with α fixed. */
    public FitOptions withAlpha(double alpha) {
        return withAlpha(Values.of(alpha));
    }

    /** Returns a copy with α fixed for each of some feature columns. */
    public FitOptions withAlpha(Values alpha) {
        return with(ALPHA, alpha);
    }

    /** Returns a copy with β fixed. */
    public FitOptions withBeta(double beta) {
        return with(BETA, beta);
    }

    /** Returns a copy with Zellner's g fixed. */
    public FitOptions withG(double g) {
        return with(G, new ZellnerG(ZellnerG.Rule.FIXED, g));
    }

    /** Returns a copy with one more of {@link Fixed#others} fixed, such as {@code withFix("rho", 0.5)}. */
    public FitOptions withFix(String name, double value) {
        return with(FIX, get(FIX).with(name, value));
    }

    /** Returns g, if it is fixed, for this many rows of a layout whose features, but for forced ones, are candidates. */
    public OptionalDouble g(Layout layout, long rows) {
        int forced = (int) always().stream().map(layout::term).distinct().count();
        return get(G).value(rows, layout.terms().size() - forced);
    }

    /** Returns a copy whose matrices, if they are yet to be read, come from the reader. */
    public FitOptions read(Function<String, GivenMatrix> reader) {
        FitOptions read = isGiven(NOISE) ? withNoise(noise().read(reader)) : this;
        return isGiven(WEIGHT_PRIOR) ? read.withWeightPrior(weightPrior().read(reader)) : read;
    }

    /** Returns the target's family, unless it is left to the target's values. */
    public Optional<Family> family() {
        return find(FAMILY);
    }

    /** Returns a copy with this {@link #family()}. */
    public FitOptions withFamily(Family value) {
        return with(FAMILY, value);
    }
}
