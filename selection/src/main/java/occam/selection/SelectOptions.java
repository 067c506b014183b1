package occam.selection;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Seeds;
import occam.core.Words;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.fit.Fixed;
import occam.core.fit.GivenMatrix;
import occam.core.fit.Noise;
import occam.core.fit.Values;
import occam.core.fit.WeightPrior;
import occam.core.option.Option;
import occam.core.option.OptionTable;
import occam.core.option.Options;
import occam.core.option.Syntax;
import occam.core.option.Topic;

/** Immutable options for selecting features. Start from {@link #DEFAULTS}; each is named as on the command line. */
public final class SelectOptions extends Options<SelectOptions> {
    private static final long serialVersionUID = 1L;
    private static final OptionTable TABLE = new OptionTable(
            FitOptions.FAMILY,
            FitOptions.OFFSET,
            FitOptions.TRIALS,
            FitOptions.LEVELS,
            FitOptions.POSITIVE,
            FitOptions.ALWAYS,
            FitOptions.ABSORB,
            FitOptions.NO_INTERCEPT,
            FitOptions.ALPHA,
            FitOptions.BETA,
            FitOptions.PRIOR_MEAN,
            FitOptions.FIX,
            FitOptions.MIN_G);

    /** The most models that can be ranked or stored. */
    public static final int MAX_TOP = 100_000;

    private static final Option<Noise> NOISE = TABLE.add(
                    Topic.COMMON, "noise FORM", FitOptions.noiseSyntax().orAuto(), null)
            .meaning(FitOptions.NOISES + " (default: auto, which lets the evidence choose)");
    /** See {@link #outliers()}. */
    public static final Option<Outliers> OUTLIERS = TABLE.add(
                    Topic.MODEL, "outliers RULE", Syntax.choice(Outliers.class), Outliers.AUTO)
            .meaning("auto reads missing-value codes as gaps, and sets a few far rows aside; keep keeps both");

    /** See {@link #scale()}. */
    public static final Option<TargetScale> SCALE = TABLE.add(
                    Topic.MODEL, "scale SCALE", Syntax.choice(TargetScale.class), TargetScale.AUTO)
            .meaning("Rank a number's features on its own scale, on its log, or with far errors pulled-in");

    /** See {@link #linear()}. */
    public static final Option<Boolean> LINEAR =
            TABLE.flag(Topic.FEATURES, "linear").meaning("Look for no curves or pairs");

    private static final Option<WeightPrior> WEIGHT_PRIOR = TABLE.add(
                    Topic.MODEL, "weight-prior FORM", FitOptions.weightPriorSyntax(), WeightPrior.ZELLNER)
            .meaning(FitOptions.WEIGHT_PRIORS);

    /** See {@link #g()}. */
    public static final Option<GPrior> G = TABLE.add(Topic.MODEL, "g G", Syntax.of(GPrior::parse), null)
            .meaning("Zellner's g, for the textbook analysis: auto, a number, n, bric, hyper-g, zellner-siow or bic");

    /** See {@link #modelPrior()}. */
    public static final Option<ModelPrior> MODEL_PRIOR = TABLE.add(
                    Topic.MODEL, "model-prior PRIOR", Syntax.of(ModelPrior::parse), ModelPrior.BETA_BINOMIAL)
            .meaning("The prior over subsets: " + String.join(", ", ModelPrior.usages()));

    private static final Option<Values> PRIOR_INCLUSION = TABLE.add(
                    Topic.MODEL,
                    "prior-inclusion COL=P",
                    Syntax.parsedBy(SelectOptions::inclusion)
                            .checkedBy(SelectOptions::checkInclusion)
                            .repeated()
                            .adding(),
                    Values.NONE)
            .meaning("Features with their own prior probability");
    private static final Option<List<List<String>>> GROUP = TABLE.add(
                    Topic.MODEL, "group COLS", Syntax.names().several(), List.of())
            .meaning("Features that enter together");
    private static final Option<List<List<String>>> EXCLUSIVE = TABLE.add(
                    Topic.MODEL, "exclusive COLS", Syntax.names().several(), List.of())
            .meaning("Features of which at most one may enter");
    private static final Option<Heredity> HEREDITY = TABLE.add(
                    Topic.MODEL, "heredity RULE", Syntax.choice(Heredity.class), Heredity.STRONG)
            .meaning("An interaction or power needs all its parents (strong), one (weak) or none");

    /** See {@link #maxSize()}. */
    public static final Option<Integer> MAX_SIZE = TABLE.add(Topic.MODEL, "max-size K", Syntax.count(0), null)
            .meaning("The most features in a model, forced ones included");

    /** See {@link #screenedOut()}. */
    public static final Option<Integer> SCREENED_OUT = TABLE.add(Topic.MODEL, "screened-out N", Syntax.count(0), null)
            .meaning("How many more candidates a screen has dropped. The model prior counts them");

    /** See {@link #search()}. */
    public static final Option<Search> SEARCH = TABLE.add(
                    Topic.SEARCH, "search METHOD", Syntax.choice(Search.class), Search.AUTO)
            .meaning("exhaustive, bounded, best, sample or stepwise");

    /** See {@link #tolerance()}. */
    public static final Option<Double> TOLERANCE = TABLE.add(
                    Topic.SEARCH, "tolerance P", Syntax.number(Require::fraction), null)
            .meaning(
                    "The error allowed on a probability. Without it the search aims for 0.01, and may stop at 0.05 to be quick");

    private static final Option<Double> TIME_LIMIT = TABLE.add(
                    Topic.SEARCH, "time-limit SECONDS", Syntax.number(Require::positive), null)
            .meaning("Stop then, with the answer so far");
    private static final Option<Integer> TOP =
            TABLE.add(Topic.OUTPUT, "top N", Syntax.count(1, MAX_TOP), 10).meaning("How many models to list");
    static final Option<Integer> STORED = TABLE.add(Topic.OUTPUT, "stored N", Syntax.count(1, MAX_TOP), 200)
            .meaning("Save the average of so many models, in place of the default forecast");

    /** See {@link #seed()}. */
    public static final Option<Long> SEED = TABLE.add(
                    Topic.SEARCH, "seed N", Syntax.parsedBy(Words::wholeNumber), Seeds.DEFAULT)
            .meaning("The seed of all random choices");

    /** Zellner's A with g ≥ rows chosen by evidence, the default model prior, and a search chosen by cost. */
    public static final SelectOptions DEFAULTS = new SelectOptions(Map.of());

    private SelectOptions(Map<String, Object> given) {
        super(TABLE, given, SelectOptions::new);
    }

    @Override
    protected SelectOptions resolved() {
        return withWeightPrior(weightPrior());
    }

    /** Returns the form of A, which unless it is given is scalar if α is given, and otherwise Zellner's. */
    public WeightPrior weightPrior() {
        return isGiven(FitOptions.ALPHA) && !isGiven(WEIGHT_PRIOR) ? WeightPrior.SCALAR : get(WEIGHT_PRIOR);
    }

    /** Returns a copy with this {@link #weightPrior()}. */
    public SelectOptions withWeightPrior(WeightPrior value) {
        return with(WEIGHT_PRIOR, value);
    }

    /** Returns the form of B that was named, or else scalar. See {@link #choosesNoise}. */
    public Noise noise() {
        return find(NOISE).orElse(Noise.SCALAR).absorbing(get(FitOptions.ABSORB));
    }

    /** Returns a copy in which each level of these columns has an effect with a flat prior, as if it were forced in. */
    public SelectOptions withAbsorb(List<String> columns) {
        return with(FitOptions.ABSORB, List.copyOf(columns));
    }

    /** Returns a copy with this {@link #noise()}. */
    public SelectOptions withNoise(Noise value) {
        return with(NOISE, value.forms())
                .withAbsorb(value.absorbing(get(FitOptions.ABSORB)).absorbed());
    }

    /** Returns whether the evidence chooses the form of B, as it does unless a β, a g or a form other than weights alone is named. */
    public boolean choosesNoise() {
        return !namesNoise() && !isTextbook();
    }

    boolean namesNoise() {
        return isGiven(FitOptions.BETA)
                || find(NOISE)
                        .filter(form -> form.kind() != Noise.Kind.WEIGHTS
                                || !form.more().isEmpty())
                        .isPresent();
    }

    /** Returns whether the screen for curves and pairs is turned off. */
    public boolean linear() {
        return get(LINEAR);
    }

    /** Returns a copy with this {@link #linear()}. */
    public SelectOptions withLinear(boolean value) {
        return with(LINEAR, value);
    }

    /** Returns what becomes of far rows. */
    public Outliers outliers() {
        return get(OUTLIERS);
    }

    /** Returns a copy with this {@link #outliers()}. */
    public SelectOptions withOutliers(Outliers value) {
        return with(OUTLIERS, value);
    }

    /** Returns the scale on which a number's features are ranked. */
    public TargetScale scale() {
        return get(SCALE);
    }

    /** Returns a copy with this {@link #scale()}. */
    public SelectOptions withScale(TargetScale value) {
        return with(SCALE, value);
    }

    /** Returns how Zellner's g is chosen. */
    public GPrior g() {
        return find(G).orElse(GPrior.AUTO);
    }

    /** Returns whether a g or its bound was named, which asks for Zellner's prior on every feature and the rows as they are. */
    public boolean isTextbook() {
        return isGiven(G) || minG().isPresent();
    }

    /** Returns a copy with this {@link #g()}. */
    public SelectOptions withG(GPrior value) {
        return with(G, value);
    }

    /** Returns the least g for the evidence, if it is not the row count. At 0 any subset can imitate the empty one. */
    public OptionalDouble minG() {
        return find(FitOptions.MIN_G)
                .map(OptionalDouble::of)
                .orElse(g().isUnbounded() ? OptionalDouble.of(0) : OptionalDouble.empty());
    }

    /** Returns a copy with this {@link #minG()}. */
    public SelectOptions withMinG(double value) {
        return with(FitOptions.MIN_G, value);
    }

    /** Returns the prior over subsets. */
    public ModelPrior modelPrior() {
        return get(MODEL_PRIOR);
    }

    /** Returns a copy with this {@link #modelPrior()}. */
    public SelectOptions withModelPrior(ModelPrior value) {
        return with(MODEL_PRIOR, value);
    }

    /** Returns the features that are in every model, with a flat prior as the intercept has. */
    public List<String> always() {
        return get(FitOptions.ALWAYS);
    }

    /** Returns a copy with this {@link #always()}. */
    public SelectOptions withAlways(List<String> value) {
        return with(FitOptions.ALWAYS, List.copyOf(value));
    }

    /** Returns when interactions and powers may enter. */
    public Heredity heredity() {
        return get(HEREDITY);
    }

    /** Returns a copy with this {@link #heredity()}. */
    public SelectOptions withHeredity(Heredity value) {
        return with(HEREDITY, value);
    }

    /** Returns the most features in a model, forced ones included, if there is a cap. */
    public OptionalInt maxSize() {
        return find(MAX_SIZE).map(OptionalInt::of).orElse(OptionalInt.empty());
    }

    /** Returns a copy with this {@link #maxSize()}. */
    public SelectOptions withMaxSize(int value) {
        return with(MAX_SIZE, value);
    }

    /** Returns how many candidates were dropped for how they go with the target. Without counting them, the best of many idle ones would look real. */
    public int screenedOut() {
        return find(SCREENED_OUT).orElse(0);
    }

    /** Returns a copy with this {@link #screenedOut()}. */
    public SelectOptions withScreenedOut(int value) {
        return with(SCREENED_OUT, value);
    }

    /** Returns how the subsets are searched. */
    public Search search() {
        return get(SEARCH);
    }

    /** Returns a copy with this {@link #search()}. */
    public SelectOptions withSearch(Search value) {
        return with(SEARCH, value);
    }

    /** Returns the error allowed on a probability: a guaranteed bound, or three Monte Carlo standard errors. */
    public double tolerance() {
        return find(TOLERANCE).orElse(0.01);
    }

    /** Returns a copy with this {@link #tolerance()}. */
    public SelectOptions withTolerance(double value) {
        return with(TOLERANCE, value);
    }

    /** Returns how many models are ranked. */
    public int top() {
        return get(TOP);
    }

    /** Returns a copy with this {@link #top()}. */
    public SelectOptions withTop(int value) {
        return with(TOP, value);
    }

    /** Returns the most models that a predictor averages. */
    public int stored() {
        return get(STORED);
    }

    /** Returns a copy with this {@link #stored()}. */
    public SelectOptions withStored(int value) {
        return with(STORED, value);
    }

    /** Returns the seed of all random choices. */
    public long seed() {
        return get(SEED);
    }

    /** Returns a copy with this {@link #seed()}. */
    public SelectOptions withSeed(long value) {
        return with(SEED, value);
    }

    /** Returns whether there is an intercept, which has a flat prior. */
    public boolean intercept() {
        return !get(FitOptions.NO_INTERCEPT);
    }

    /** Returns a copy with or without an intercept. */
    public SelectOptions withIntercept(boolean present) {
        return with(FitOptions.NO_INTERCEPT, !present);
    }

    /** Goes back to the default bound on g, the number of rows. */
    public SelectOptions withoutMinG() {
        return without(FitOptions.MIN_G);
    }

    /** Returns the features that have a prior probability of their own. */
    public Map<String, Double> priorInclusion() {
        return get(PRIOR_INCLUSION).named();
    }

    /** Gives one more feature its own prior probability. The model prior then covers the others. */
    public SelectOptions withPriorInclusion(String feature, double probability) {
        return with(PRIOR_INCLUSION, get(PRIOR_INCLUSION).with(feature, probability));
    }

    /** Returns the groups of features that enter and leave together. */
    public List<List<String>> groups() {
        return get(GROUP);
    }

    /** Adds a group of features that enter and leave together. */
    public SelectOptions withGroup(List<String> features) {
        return with(GROUP.name(), Words.joined(features));
    }

    /** Returns the sets of features of which a model holds at most one. */
    public List<List<String>> exclusive() {
        return get(EXCLUSIVE);
    }

    /** Adds a set of features of which a model holds at most one, such as rival measures of one thing. */
    public SelectOptions withExclusive(List<String> features) {
        return with(EXCLUSIVE.name(), Words.joined(features));
    }

    /** Returns whether any option that decides the features' prior probabilities was named. */
    public boolean namesModelPrior() {
        return Stream.of(MODEL_PRIOR, PRIOR_INCLUSION, EXCLUSIVE, MAX_SIZE).anyMatch(this::isGiven);
    }

    /** Returns how long the whole run may take, if there is a limit. */
    public Optional<Duration> timeLimit() {
        return find(TIME_LIMIT).map(seconds -> Duration.ofMillis(Math.max(1, Math.round(1000 * seconds))));
    }

    /** Stops the search after about this long, with the answer so far and its error. That answer varies by machine. */
    public SelectOptions withTimeLimit(Duration limit) {
        return with(TIME_LIMIT, limit.toMillis() / 1000.0);
    }

    /** Returns the hyperparameters that are fixed, apart from {@link #g()}. */
    public Fixed fixed() {
        return precisions().fixed();
    }

    /** Returns a copy whose matrices, if they are yet to be read, come from the reader. */
    public SelectOptions read(Function<String, GivenMatrix> reader) {
        FitOptions read = precisions().read(reader);
        SelectOptions shared = isGiven(NOISE) ? withGiven(read).withNoise(read.noise()) : withGiven(read);
        return isGiven(WEIGHT_PRIOR) ? shared.withWeightPrior(read.weightPrior()) : shared;
    }

    /** Returns whether the evidence is a function of R², as it is under Zellner's A with w₀ = 0 and β free. */
    public boolean hasClosedForm() {
        return weightPrior().equals(WeightPrior.ZELLNER)
                && !isGiven(FitOptions.BETA)
                && !noise().hasKnownVariances()
                && !isGiven(FitOptions.PRIOR_MEAN);
    }

    /** Returns the options that fit one subset. A prior on g, which no one fit can have, gives way to g by evidence. */
    public FitOptions fitOptions(long rows, int candidates) {
        FitOptions options = precisions().withMinG(minG().orElse((double) rows));
        OptionalDouble g = g().value(rows, candidates);
        return g.isPresent() ? options.withG(g.getAsDouble()) : options;
    }

    /** Fails if an option would be ignored. */
    public void requireConsistent() {
        if (isGiven(FitOptions.MIN_G) && !g().equals(GPrior.AUTO)) {
            throw new InvalidInputException("--min-g bounds only --g auto, but --g is %s. Leave one of them out.", g());
        }
        FitOptions options = hasClosedForm() ? precisions() : precisions().with(FitOptions.G, g());
        options.fixed().requireApplicable(weightPrior(), noise());
    }

    private FitOptions precisions() {
        return FitOptions.DEFAULTS
                .withGiven(this)
                .withWeightPrior(weightPrior())
                .withNoise(noise());
    }

    private static Values inclusion(String flag, String text) {
        for (String pair : Words.numbered(text, '=')) {
            if (!pair.contains("=")) {
                throw new InvalidInputException(
                        "%s \"%s\" gives no probability. Write it as %s=0.8.", flag, pair, pair);
            }
        }
        return Values.parse(flag, text);
    }

    private static void checkInclusion(String flag, Values inclusion) {
        inclusion
                .named()
                .forEach((feature, p) -> Require.fraction("The prior inclusion probability of \"" + feature + "\"", p));
    }

    /** Returns the target's family, unless it is left to the target's values. */
    public Optional<Family> family() {
        return find(FitOptions.FAMILY);
    }

    /** Returns a copy with this {@link #family()}. */
    public SelectOptions withFamily(Family value) {
        return with(FitOptions.FAMILY, value);
    }
}
