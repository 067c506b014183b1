package occam.selection;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Seeds;
import occam.core.fit.FitOptions;
import occam.core.fit.Fixed;
import occam.core.fit.GivenMatrix;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import org.jspecify.annotations.Nullable;

/** Immutable options for selecting features. Start from {@link #DEFAULTS}; each is named as on the command line. */
public final class SelectOptions {
    /** The most models that can be ranked or stored. */
    public static final int MAX_TOP = 100_000;

    /** Zellner's A with g ≥ rows chosen by evidence, the default model prior, and a search chosen by cost. */
    public static final SelectOptions DEFAULTS = new SelectOptions(new Values());

    /** Changed only between being copied and being wrapped. */
    private static final class Values implements Cloneable {
        FitOptions precisions = FitOptions.DEFAULTS.withWeightPrior(WeightPrior.ZELLNER);
        GPrior g = GPrior.AUTO;
        OptionalDouble minG = OptionalDouble.empty();
        ModelPrior modelPrior = ModelPrior.BETA_BINOMIAL;
        Map<String, Double> priorInclusion = Map.of();
        List<String> always = List.of();
        List<List<String>> groups = List.of();
        Heredity heredity = Heredity.STRONG;
        OptionalInt maxSize = OptionalInt.empty();
        boolean intercept = true;
        Search search = Search.AUTO;
        double tolerance = 0.01;
        Optional<Duration> timeLimit = Optional.empty();
        int top = 10;
        int stored = 200;
        long seed = Seeds.DEFAULT;

        Values copy() {
            try {
                return (Values) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    private final Values values;

    private SelectOptions(Values values) {
        this.values = values;
    }

    private SelectOptions change(Consumer<Values> edit) {
        Values copy = values.copy();
        edit.accept(copy);
        return new SelectOptions(copy);
    }

    /** Returns the form of A. */
    public WeightPrior weightPrior() {
        return values.precisions.weightPrior();
    }

    /** Sets the form of A, whose free hyperparameters each subset's own evidence chooses. */
    public SelectOptions withWeightPrior(WeightPrior prior) {
        return withPrecisions(values.precisions.withWeightPrior(prior));
    }

    /** Returns the form of B. */
    public Noise noise() {
        return values.precisions.noise();
    }

    /** Sets the form of B. All subsets share its shape, which is estimated on the best of them. */
    public SelectOptions withNoise(Noise form) {
        return withPrecisions(values.precisions.withNoise(form));
    }

    /** Returns the hyperparameters that are fixed, apart from {@link #g}. */
    public Fixed fixed() {
        return values.precisions.fixed();
    }

    /** Returns a copy whose matrices, if they are yet to be read, come from the reader. */
    public SelectOptions read(Function<String, GivenMatrix> reader) {
        return withPrecisions(values.precisions.read(reader));
    }

    /** Returns whether the evidence is a function of R², as it is under Zellner's A with w₀ = 0 and β free. */
    public boolean hasClosedForm() {
        return weightPrior().equals(WeightPrior.ZELLNER)
                && fixed().beta().isEmpty()
                && values.precisions.priorMean().isEmpty();
    }

    /** Returns the forms of A and B, the fixed values and w₀. */
    FitOptions precisions() {
        return values.precisions;
    }

    SelectOptions withPrecisions(FitOptions precisions) {
        return change(v -> v.precisions = precisions);
    }

    /** Returns the options that fit one subset. A prior on g, which no one fit can have, gives way to g by evidence. */
    FitOptions fitOptions(long rows, int candidates) {
        FitOptions options = values.precisions
                .withIntercept(intercept())
                .withAlways(always())
                .withMinG(minG().orElse((double) rows));
        return switch (g().rule()) {
            case N -> options.withG((double) rows);
            case BRIC -> options.withG(Math.max((double) rows, (double) candidates * candidates));
            case FIXED -> options.withG(g().value());
            case AUTO, HYPER_G, ZELLNER_SIOW, BIC -> options;
        };
    }

    /** Fails if an option would be ignored. */
    void requireConsistent() {
        if (minG().isPresent() && !g().equals(GPrior.AUTO)) {
            throw new InvalidInputException("--min-g bounds only --g auto, but --g is %s. Leave one of them out.", g());
        }
        FitOptions options = hasClosedForm() ? values.precisions : values.precisions.with("g", g().toString());
        options.fixed().requireApplicable(weightPrior(), noise());
    }

    /** Returns how Zellner's g is chosen. */
    public GPrior g() {
        return values.g;
    }

    /** Sets how Zellner's g is chosen. */
    public SelectOptions withG(GPrior g) {
        return change(v -> v.g = g);
    }

    /** Returns the least g that evidence may choose, if it is not the number of rows. */
    public OptionalDouble minG() {
        return values.minG;
    }

    /** Sets the least g that evidence may choose. At 0 any subset can imitate the empty model. */
    public SelectOptions withMinG(double least) {
        return change(v -> v.minG = OptionalDouble.of(Require.nonNegative("--min-g", least)));
    }

    /** Goes back to the default bound on g, the number of rows. */
    public SelectOptions withoutMinG() {
        return change(v -> v.minG = OptionalDouble.empty());
    }

    /** Returns the prior over subsets. */
    public ModelPrior modelPrior() {
        return values.modelPrior;
    }

    /** Sets the prior over subsets. */
    public SelectOptions withModelPrior(ModelPrior prior) {
        return change(v -> v.modelPrior = prior);
    }

    /** Returns the features that have a prior probability of their own. */
    public Map<String, Double> priorInclusion() {
        return values.priorInclusion;
    }

    /** Gives one more feature its own prior probability. The model prior then covers the others. */
    public SelectOptions withPriorInclusion(String feature, double probability) {
        Map<String, Double> all = new LinkedHashMap<>(values.priorInclusion);
        all.put(feature, Require.fraction("The prior inclusion probability of \"" + feature + "\"", probability));
        return change(v -> v.priorInclusion = Collections.unmodifiableMap(all));
    }

    /** Returns the features that are in every model. */
    public List<String> always() {
        return values.always;
    }

    /** Sets the features that are in every model, with a flat prior as the intercept has. */
    public SelectOptions withAlways(List<String> features) {
        return change(v -> v.always = List.copyOf(features));
    }

    /** Returns the groups of features that enter and leave together. */
    public List<List<String>> groups() {
        return values.groups;
    }

    /** Adds a group of features that enter and leave together. */
    public SelectOptions withGroup(List<String> features) {
        List<List<String>> all = new ArrayList<>(values.groups);
        all.add(List.copyOf(features));
        return change(v -> v.groups = List.copyOf(all));
    }

    /** Returns when interactions and powers may enter. */
    public Heredity heredity() {
        return values.heredity;
    }

    /** Sets when interactions and powers may enter. */
    public SelectOptions withHeredity(Heredity heredity) {
        return change(v -> v.heredity = heredity);
    }

    /** Returns the most features in a model, if there is a cap. */
    public OptionalInt maxSize() {
        return values.maxSize;
    }

    /** Sets the most features in a model, forced ones included. */
    public SelectOptions withMaxSize(int features) {
        return change(v -> v.maxSize = OptionalInt.of(Require.atLeast("--max-size", features, 0)));
    }

    /** Returns whether every model has an intercept. */
    public boolean intercept() {
        return values.intercept;
    }

    /** Sets whether every model has an intercept. */
    public SelectOptions withIntercept(boolean intercept) {
        return change(v -> v.intercept = intercept);
    }

    /** Returns how the subsets are searched. */
    public Search search() {
        return values.search;
    }

    /** Sets how the subsets are searched. */
    public SelectOptions withSearch(Search search) {
        return change(v -> v.search = search);
    }

    /** Returns the error allowed on a probability. */
    public double tolerance() {
        return values.tolerance;
    }

    /** Sets the error allowed on a probability: a guaranteed bound, or three Monte Carlo standard errors. */
    public SelectOptions withTolerance(double error) {
        return change(v -> v.tolerance = Require.fraction("--tolerance", error));
    }

    /** Returns how long the search may take, if there is a limit. */
    public Optional<Duration> timeLimit() {
        return values.timeLimit;
    }

    /** Stops the search after about this long, with the answer so far and its error. That answer varies by machine. */
    public SelectOptions withTimeLimit(Duration limit) {
        Require.positive("--time-limit", (double) limit.toMillis());
        return change(v -> v.timeLimit = Optional.of(limit));
    }

    /** Returns how many models are ranked. */
    public int top() {
        return values.top;
    }

    /** Sets how many models are ranked. */
    public SelectOptions withTop(int models) {
        return change(v -> v.top = modelCount("--top", models));
    }

    /** Returns the most models that a predictor averages. */
    public int stored() {
        return values.stored;
    }

    /** Sets the most models that a predictor averages. */
    public SelectOptions withStored(int models) {
        return change(v -> v.stored = modelCount("--stored", models));
    }

    /** Returns the seed of all random choices. */
    public long seed() {
        return values.seed;
    }

    /** Sets the seed of all random choices. */
    public SelectOptions withSeed(long seed) {
        return change(v -> v.seed = seed);
    }

    /** Returns the names that {@link #with} takes. */
    public static List<String> optionNames() {
        return OptionText.NAMES;
    }

    /** Sets an option from its spelling on the command line, such as {@code with("model-prior", "uniform")}. */
    public SelectOptions with(String option, String text) {
        return OptionText.read(this, option, text);
    }

    /** Returns the options in the spelling that {@link #with} reads. */
    public Map<String, String> describe() {
        return OptionText.write(this);
    }

    private static int modelCount(String name, int models) {
        if (models < 1 || models > MAX_TOP) {
            throw new InvalidInputException("%s must be from 1 to %,d, not %d.", name, MAX_TOP, models);
        }
        return models;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SelectOptions options
                && describe().equals(options.describe())
                && precisions().equals(options.precisions());
    }

    @Override
    public int hashCode() {
        return describe().hashCode();
    }

    @Override
    public String toString() {
        return describe().toString();
    }
}
