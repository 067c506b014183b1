package occam.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import occam.core.compare.CandidatePrior;
import occam.core.fit.FitOptions;
import occam.core.fit.GivenMatrix;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.selection.ModelPrior;

/**
 * Which hypotheses to compare: every feature set under every form of A under every form of B, in that order.
 *
 * @param weightPriors the forms of A; if empty, scalar, diagonal and Zellner's, or for feature sets Zellner's alone
 * @param noises the forms of B; if empty, scalar, robust and AR(1), or for feature sets scalar alone
 * @param sets named sets of features; if empty, every hypothesis has all the features
 * @param modelPrior how probable each hypothesis is before the data
 * @param minG the bound on g; if empty, the number of rows for feature sets, and otherwise that of {@code shared}
 * @param shared the other options of each fit; a fixed value holds in the hypotheses that have a use for it
 */
public record CompareOptions(
        List<WeightPrior> weightPriors,
        List<Noise> noises,
        Map<String, List<String>> sets,
        CandidatePrior modelPrior,
        OptionalDouble minG,
        FitOptions shared) {
    /** The nine hypotheses that need nothing more from the user, equally probable. */
    public static final CompareOptions DEFAULTS = new CompareOptions(
            List.of(), List.of(), Map.of(), CandidatePrior.UNIFORM, OptionalDouble.empty(), FitOptions.DEFAULTS);

    private static final List<String> OWN_PRIORS = List.of("uniform", "parsimony", "favour", "weights");
    private static final List<String> SUBSET_PRIORS = List.of("beta-binomial", "bernoulli", "expected-size");

    /** Copies the lists, and drops repeated forms. */
    public CompareOptions {
        weightPriors = weightPriors.stream().distinct().toList();
        noises = noises.stream().distinct().toList();
        Map<String, List<String>> copy = new LinkedHashMap<>();
        sets.forEach((name, features) -> copy.put(name, List.copyOf(features)));
        sets = Collections.unmodifiableMap(copy);
        Require.nonNegative("--min-g", minG.orElse(0));
    }

    /** Returns the options that {@link #with} takes. */
    public static List<String> optionNames() {
        return List.copyOf(DEFAULTS.describe().keySet());
    }

    /** Returns a copy with these forms of A. */
    public CompareOptions withWeightPriors(WeightPrior... priors) {
        return edit(draft -> draft.weightPriors = List.of(priors));
    }

    /** Returns a copy with these forms of B. */
    public CompareOptions withNoises(Noise... forms) {
        return edit(draft -> draft.noises = List.of(forms));
    }

    /** Returns a copy with one more named set of features, which may be empty. */
    public CompareOptions withSet(String name, List<String> features) {
        Map<String, List<String>> more = new LinkedHashMap<>(sets);
        if (name.isBlank() || more.put(name, features) != null) {
            throw new InvalidInputException("Each --set needs a name of its own, and \"%s\" is not one.", name);
        }
        return edit(draft -> draft.sets = more);
    }

    /** Returns a copy with this prior over the hypotheses. */
    public CompareOptions withModelPrior(CandidatePrior prior) {
        return edit(draft -> draft.modelPrior = prior);
    }

    /** Returns a copy that weighs hypotheses by their number of features, as a selection with this prior would. */
    public CompareOptions withModelPrior(ModelPrior prior) {
        return withModelPrior(new SubsetPrior(prior));
    }

    /** Returns a copy with this bound on g. */
    public CompareOptions withMinG(double least) {
        return edit(draft -> draft.minG = OptionalDouble.of(least));
    }

    /** Returns a copy whose fits have these options, but for the forms of A and B. */
    public CompareOptions withShared(FitOptions options) {
        return edit(draft -> draft.shared = options);
    }

    /** Returns a copy whose matrices, if they are yet to be read, come from the reader. */
    public CompareOptions read(Function<String, GivenMatrix> reader) {
        return edit(draft -> {
            draft.weightPriors =
                    weightPriors.stream().map(prior -> prior.read(reader)).toList();
            draft.noises = noises.stream().map(noise -> noise.read(reader)).toList();
        });
    }

    /**
     * Returns a copy with one option set as on the command line. {@code weight-prior}, {@code noise} and {@code set} add
     * to what is there, and take several values with semicolons between them.
     */
    public CompareOptions with(String option, String text) {
        String name = Words.resolve("option", option, optionNames());
        return switch (name) {
            case "weight-prior" -> edit(draft -> draft.weightPriors = more(weightPriors, text, WeightPrior::parse));
            case "noise" -> edit(draft -> draft.noises = more(noises, text, Noise::parse));
            case "set" -> withSets(text);
            case "model-prior" -> withModelPrior(text);
            case "min-g" -> text.isBlank() ? this : withMinG(Words.number("--min-g", text));
            default -> withShared(shared.with(name, text));
        };
    }

    /** Returns every option as {@link #with} reads it. */
    public Map<String, String> describe() {
        Map<String, String> options = new LinkedHashMap<>(shared.describe());
        options.put("weight-prior", joined(weightPriors.stream()));
        options.put("noise", joined(noises.stream()));
        options.put(
                "set", joined(sets.entrySet().stream().map(s -> s.getKey() + "=" + String.join(",", s.getValue()))));
        options.put("model-prior", modelPrior.toString());
        options.put("min-g", minG.isPresent() || shared.minG() > 0 ? Words.spelling(minG.orElse(shared.minG())) : "");
        return Collections.unmodifiableMap(options);
    }

    List<WeightPrior> comparedWeightPriors() {
        if (!weightPriors.isEmpty()) {
            return weightPriors;
        }
        if (sets.isEmpty()) {
            return List.of(WeightPrior.SCALAR, WeightPrior.DIAGONAL, WeightPrior.ZELLNER);
        }
        return List.of(shared.fixed().alpha().isEmpty() ? WeightPrior.ZELLNER : WeightPrior.SCALAR);
    }

    List<Noise> comparedNoises() {
        if (!noises.isEmpty()) {
            return noises;
        }
        return sets.isEmpty() ? List.of(Noise.SCALAR, Noise.ROBUST, Noise.AR1) : List.of(Noise.SCALAR);
    }

    /** Returns whether AR(1) noise is compared though no option asks for it or counts on it. */
    boolean hasAr1OnlyByDefault() {
        return noises.isEmpty()
                && sets.isEmpty()
                && !shared.fixed().others().named().containsKey("rho")
                && (modelPrior instanceof CandidatePrior.Rule || modelPrior instanceof SubsetPrior);
    }

    /** Without a bound any feature set can imitate the empty one, so none could lose to it. */
    double leastG(long rows) {
        return minG.orElse(sets.isEmpty() || shared.minG() > 0 ? shared.minG() : (double) rows);
    }

    private CompareOptions withModelPrior(String text) {
        List<String> all =
                Stream.concat(OWN_PRIORS.stream(), SUBSET_PRIORS.stream()).toList();
        return OWN_PRIORS.contains(Words.resolve("--model-prior", text.split(":", 2)[0], all))
                ? withModelPrior(CandidatePrior.parse(text))
                : withModelPrior(ModelPrior.parse(text));
    }

    /** A set that is given no name is called by its features. */
    private CompareOptions withSets(String text) {
        CompareOptions changed = this;
        for (String set : more(List.of(), text, String::strip)) {
            int sign = set.indexOf('=');
            List<String> features = Words.list(set.substring(sign + 1));
            changed = changed.withSet(
                    sign < 0
                            ? String.join("+", features)
                            : set.substring(0, sign).strip(),
                    features);
        }
        return changed;
    }

    private static <T> List<T> more(List<T> given, String text, Function<String, T> parser) {
        List<T> all = new ArrayList<>(given);
        Arrays.stream(text.split(";"))
                .filter(part -> !part.isBlank())
                .map(parser)
                .forEach(all::add);
        return all;
    }

    private static String joined(Stream<?> values) {
        return values.map(Object::toString).collect(Collectors.joining(";"));
    }

    private CompareOptions edit(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return new CompareOptions(
                draft.weightPriors, draft.noises, draft.sets, draft.modelPrior, draft.minG, draft.shared);
    }

    /** A copy that can be changed. */
    private final class Draft {
        List<WeightPrior> weightPriors = weightPriors();
        List<Noise> noises = noises();
        Map<String, List<String>> sets = sets();
        CandidatePrior modelPrior = modelPrior();
        OptionalDouble minG = minG();
        FitOptions shared = shared();
    }
}
