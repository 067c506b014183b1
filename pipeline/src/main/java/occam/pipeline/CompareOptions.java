package occam.pipeline;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.compare.Candidate;
import occam.core.compare.CandidatePrior;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.fit.GivenMatrix;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.linalg.Vector;
import occam.core.option.Option;
import occam.core.option.OptionTable;
import occam.core.option.Options;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.selection.ModelPrior;

/** Which hypotheses to compare: every feature set under every form of A under every form of B, in that order. */
public final class CompareOptions extends Options<CompareOptions> {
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
            FitOptions.PRIOR_MEAN,
            FitOptions.ALPHA,
            FitOptions.BETA,
            FitOptions.G,
            FitOptions.FIX,
            FitOptions.MIN_G,
            FitOptions.MAX_ITERATIONS,
            FitOptions.TOLERANCE);
    private static final Option<List<WeightPrior>> WEIGHT_PRIORS = TABLE.add(
                    Topic.COMMON,
                    "weight-prior FORM",
                    FitOptions.weightPriorSyntax().several(),
                    List.of())
            .meaning(FitOptions.WEIGHT_PRIORS + " (default: the first three)");
    private static final Option<List<Noise>> NOISES = TABLE.add(
                    Topic.COMMON, "noise FORM", FitOptions.noiseSyntax().several(), List.of())
            .meaning(FitOptions.NOISES + " (default: scalar, robust and ar1)");
    private static final Option<List<FeatureSet>> SETS = TABLE.add(
                    Topic.COMMON,
                    "set NAME=COLS",
                    Syntax.of(FeatureSet::parse)
                            .listingNames(any -> true)
                            .several()
                            .checkedBy(CompareOptions::checkSets),
                    List.of())
            .meaning("A set of features, by default scored as select scores it");
    private static final Option<CandidatePrior> MODEL_PRIOR = TABLE.add(
                    Topic.MODEL, "model-prior PRIOR", Syntax.of(CompareOptions::parsePrior), CandidatePrior.UNIFORM)
            .meaning("uniform, parsimony, favour:NAME=P, weights:W,W or one of select's");

    /** The nine hypotheses that need nothing more from the user, equally probable. */
    public static final CompareOptions DEFAULTS = new CompareOptions(Map.of());

    private record FeatureSet(String name, List<String> features) {
        /** A set that is given no name is called by its features. */
        static FeatureSet parse(String text) {
            int sign = text.indexOf('=');
            List<String> features = Words.list(text.substring(sign + 1));
            if (sign < 0) {
                return new FeatureSet(String.join("+", features), features);
            }
            String name = text.substring(0, sign).strip();
            return new FeatureSet(name.replace("\\;", ";").replace("\\,", ","), features);
        }

        @Override
        public String toString() {
            return Words.joined(List.of(name)) + "=" + Words.joined(features);
        }
    }

    private CompareOptions(Map<String, Object> given) {
        super(TABLE, given, CompareOptions::new);
    }

    /** Returns the forms of A; if empty, scalar, diagonal and Zellner's, or for feature sets Zellner's alone. */
    public List<WeightPrior> weightPriors() {
        return get(WEIGHT_PRIORS).stream().distinct().toList();
    }

    /** Returns a copy with these forms of A. */
    public CompareOptions withWeightPriors(WeightPrior... priors) {
        return with(WEIGHT_PRIORS, List.of(priors));
    }

    /** Returns the forms of B; if empty, scalar, robust and AR(1), or for feature sets scalar alone. */
    public List<Noise> noises() {
        return get(NOISES).stream().distinct().toList();
    }

    /** Returns a copy with these forms of B. */
    public CompareOptions withNoises(Noise... forms) {
        return with(NOISES, List.of(forms));
    }

    /** Returns the named sets of features; if empty, every hypothesis has all the features. */
    public Map<String, List<String>> sets() {
        Map<String, List<String>> sets = new LinkedHashMap<>();
        get(SETS).forEach(set -> sets.put(set.name(), set.features()));
        return sets;
    }

    /** Returns a copy with one more named set of features, which may be empty. */
    public CompareOptions withSet(String name, List<String> features) {
        return with(
                SETS,
                Stream.concat(get(SETS).stream(), Stream.of(new FeatureSet(name, List.copyOf(features))))
                        .toList());
    }

    /** Returns how probable each hypothesis is before the data. */
    public CandidatePrior modelPrior() {
        return get(MODEL_PRIOR);
    }

    /** Returns a copy with this {@link #modelPrior()}. */
    public CompareOptions withModelPrior(CandidatePrior value) {
        return with(MODEL_PRIOR, value);
    }

    /** Returns the bound on g; if empty, the number of rows for feature sets, and otherwise 0. */
    public OptionalDouble minG() {
        return find(FitOptions.MIN_G)
                .map(OptionalDouble::of)
                .orElse(get(FitOptions.G).isUnbounded() ? OptionalDouble.of(0) : OptionalDouble.empty());
    }

    /** Returns a copy with this {@link #minG()}. */
    public CompareOptions withMinG(double value) {
        return with(FitOptions.MIN_G, value);
    }

    /** Returns a copy that weighs hypotheses by their number of features, as a selection with this prior would. */
    public CompareOptions withModelPrior(ModelPrior prior) {
        return withModelPrior(new SubsetPrior(prior));
    }

    /** Returns the other options of each fit. A fixed value holds in the hypotheses that have a use for it. */
    public FitOptions shared() {
        return FitOptions.DEFAULTS.withGiven(this);
    }

    /** Returns a copy whose fits have these options too, but for the forms of A and B. */
    public CompareOptions withShared(FitOptions options) {
        return withGiven(options);
    }

    /** Returns a copy whose matrices, if they are yet to be read, come from the reader. */
    public CompareOptions read(Function<String, GivenMatrix> reader) {
        return with(
                        WEIGHT_PRIORS,
                        weightPriors().stream().map(prior -> prior.read(reader)).toList())
                .with(NOISES, noises().stream().map(noise -> noise.read(reader)).toList());
    }

    List<WeightPrior> comparedWeightPriors() {
        if (isGiven(WEIGHT_PRIORS)) {
            return weightPriors();
        }
        return isGiven(SETS)
                ? List.of(isGiven(FitOptions.ALPHA) ? WeightPrior.SCALAR : WeightPrior.ZELLNER)
                : List.of(WeightPrior.SCALAR, WeightPrior.DIAGONAL, WeightPrior.ZELLNER);
    }

    List<Noise> comparedNoises() {
        if (isGiven(NOISES)) {
            return noises();
        }
        return isGiven(SETS) ? List.of(Noise.SCALAR) : List.of(Noise.SCALAR, Noise.ROBUST, Noise.AR1);
    }

    /** Returns whether the forms of noise are compared though no option asks for them or counts on them. */
    boolean hasNoisesOnlyByDefault() {
        return !isGiven(NOISES)
                && !isGiven(SETS)
                && Stream.of("rho", "nu").noneMatch(get(FitOptions.FIX).named()::containsKey)
                && (modelPrior() instanceof CandidatePrior.Rule || modelPrior() instanceof SubsetPrior);
    }

    /** Without a bound any feature set can imitate the empty one, so none could lose to it. */
    double leastG(long rows) {
        return minG().orElse(isGiven(SETS) ? (double) rows : 0);
    }

    private static CandidatePrior parsePrior(String typed) {
        String text = ModelPrior.respelled(typed);
        List<String> all = Stream.concat(CandidatePrior.NAMES.stream(), ModelPrior.names().stream())
                .distinct()
                .toList();
        return CandidatePrior.NAMES.contains(Words.resolve("--model-prior", text.split(":", 2)[0], all))
                ? CandidatePrior.parse(text)
                : new SubsetPrior(ModelPrior.parse(text));
    }

    private static void checkSets(String flag, List<FeatureSet> sets) {
        Set<String> names = new HashSet<>();
        for (FeatureSet set : sets) {
            if (set.name().isBlank() || !names.add(set.name())) {
                throw new InvalidInputException(
                        "Each %s needs a name of its own, and \"%s\" is not one.", flag, set.name());
            }
        }
    }

    /** Weighs hypotheses by their number of features, as a selection would. */
    record SubsetPrior(ModelPrior prior) implements CandidatePrior {
        @Override
        public Vector logWeights(List<? extends Candidate<?>> candidates) {
            return Vector.tabulate(
                    candidates.size(),
                    i -> logWeight((Hypothesis) candidates.get(i).model()));
        }

        private double logWeight(Hypothesis hypothesis) {
            var layout = hypothesis.solution().layout();
            int forced = (int) hypothesis.solution().options().always().stream()
                    .map(layout::term)
                    .distinct()
                    .count();
            return prior.logOdds(
                    hypothesis.features().size() - forced,
                    layout.terms().size() - forced,
                    hypothesis.solution().rows());
        }

        @Override
        public String toString() {
            return prior.toString();
        }
    }

    /** Returns the target's family, unless it is left to the target's values. */
    public Optional<Family> family() {
        return find(FitOptions.FAMILY);
    }

    /** Returns a copy with this {@link #family()}. */
    public CompareOptions withFamily(Family value) {
        return with(FitOptions.FAMILY, value);
    }
}
