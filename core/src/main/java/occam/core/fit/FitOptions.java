package occam.core.fit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import occam.core.Require;
import occam.core.Words;

/**
 * One hypothesis about the weights and the noise, and how to fit it.
 *
 * @param weightPrior the form of A
 * @param noise the form of B
 * @param intercept whether there is one; it has a flat prior
 * @param always features with flat priors, which A does not shrink
 * @param priorMean w₀ in the user's units; 0 where none is given
 * @param fixed the hyperparameters that the evidence does not choose
 * @param minG a bound on Zellner's g, and on m β/α for the other forms
 * @param maxIterations the most steps of each search
 * @param tolerance a search has converged once a step gains fewer nats than this
 */
public record FitOptions(
        WeightPrior weightPrior,
        Noise noise,
        boolean intercept,
        List<String> always,
        Values priorMean,
        Fixed fixed,
        double minG,
        int maxIterations,
        double tolerance) {
    /** Bayesian ridge regression with an intercept. */
    public static final FitOptions DEFAULTS =
            new FitOptions(WeightPrior.SCALAR, Noise.SCALAR, true, List.of(), Values.NONE, Fixed.NONE, 0, 1000, 1e-9);

    /** Checks the limits. */
    public FitOptions {
        always = List.copyOf(always);
        Require.nonNegative("--min-g", minG);
        Require.atLeast("--max-iterations", maxIterations, 1);
        Require.positive("--tolerance", tolerance);
    }

    /** Returns the options that {@link #with} takes. */
    public static List<String> optionNames() {
        return List.copyOf(DEFAULTS.describe().keySet());
    }

    /** Returns a copy with this form of A. */
    public FitOptions withWeightPrior(WeightPrior prior) {
        return edit(draft -> draft.weightPrior = prior);
    }

    /** Returns a copy with this form of B. */
    public FitOptions withNoise(Noise form) {
        return edit(draft -> draft.noise = form);
    }

    /** Returns a copy with or without an intercept. */
    public FitOptions withIntercept(boolean present) {
        return edit(draft -> draft.intercept = present);
    }

    /** Returns a copy that gives these features flat priors. */
    public FitOptions withAlways(List<String> features) {
        return edit(draft -> draft.always = features);
    }

    /** Returns a copy with this w₀. */
    public FitOptions withPriorMean(Values mean) {
        return edit(draft -> draft.priorMean = mean);
    }

    /** Returns a copy with these fixed hyperparameters and no others. */
    public FitOptions withFixed(Fixed values) {
        return edit(draft -> draft.fixed = values);
    }

    /** Returns a copy with α fixed. */
    public FitOptions withAlpha(double alpha) {
        return withAlpha(Values.of(alpha));
    }

    /** Returns a copy with α fixed for each of some feature columns. */
    public FitOptions withAlpha(Values alpha) {
        return withFixed(new Fixed(alpha, fixed.beta(), fixed.g(), fixed.others()));
    }

    /** Returns a copy with β fixed. */
    public FitOptions withBeta(double beta) {
        return withBeta(OptionalDouble.of(beta));
    }

    /** Returns a copy with Zellner's g fixed. */
    public FitOptions withG(double g) {
        return with("g", Words.spelling(Require.positive("--g", g)));
    }

    /** Returns a copy with one more of {@link Fixed#others} fixed, such as {@code withFix("rho", 0.5)}. */
    public FitOptions withFix(String name, double value) {
        return withFix(fixed.others().with(name, value));
    }

    /** Returns a copy with this bound on g. */
    public FitOptions withMinG(double bound) {
        return edit(draft -> draft.minG = bound);
    }

    /** Returns a copy whose searches stop after this many steps. */
    public FitOptions withMaxIterations(int steps) {
        return edit(draft -> draft.maxIterations = steps);
    }

    /** Returns a copy whose searches stop once a step gains fewer nats than this. */
    public FitOptions withTolerance(double nats) {
        return edit(draft -> draft.tolerance = nats);
    }

    /** Returns a copy whose matrices, if they are yet to be read, come from the reader. */
    public FitOptions read(Function<String, GivenMatrix> reader) {
        return withWeightPrior(weightPrior.read(reader)).withNoise(noise.read(reader));
    }

    /** Returns a copy with one option set as on the command line, such as {@code with("noise", "ar1")}. */
    public FitOptions with(String option, String text) {
        return switch (Words.resolve("option", option, optionNames())) {
            case "weight-prior" -> withWeightPrior(WeightPrior.parse(text));
            case "noise" -> withNoise(Noise.parse(text));
            case "no-intercept" ->
                withIntercept(Words.resolve("--no-intercept value", text, List.of("true", "false"))
                        .equals("false"));
            case "always" -> withAlways(Words.list(text));
            case "prior-mean" -> withPriorMean(Values.parse("--prior-mean", text));
            case "alpha" -> withAlpha(Values.parse("--alpha", text));
            case "beta" -> text.isBlank() ? withBeta(OptionalDouble.empty()) : withBeta(Words.number("--beta", text));
            case "g" -> withFixed(new Fixed(fixed.alpha(), fixed.beta(), text.strip(), fixed.others()));
            case "fix" -> withFix(Values.parse("--fix", text));
            case "min-g" -> withMinG(Words.number("--min-g", text));
            case "max-iterations" -> withMaxIterations(Words.count("--max-iterations", text));
            default -> withTolerance(Words.number("--tolerance", text));
        };
    }

    /** Returns every option as {@link #with} reads it. */
    public Map<String, String> describe() {
        Map<String, String> options = new LinkedHashMap<>();
        options.put("weight-prior", weightPrior.toString());
        options.put("noise", noise.toString());
        options.put("no-intercept", Boolean.toString(!intercept));
        options.put("always", String.join(",", always));
        options.put("prior-mean", priorMean.toString());
        options.put("alpha", fixed.alpha().toString());
        options.put(
                "beta", fixed.beta().isPresent() ? Words.spelling(fixed.beta().getAsDouble()) : "");
        options.put("g", fixed.g());
        options.put("fix", fixed.others().toString());
        options.put("min-g", Words.spelling(minG));
        options.put("max-iterations", Integer.toString(maxIterations));
        options.put("tolerance", Words.spelling(tolerance));
        return options;
    }

    private FitOptions withBeta(OptionalDouble beta) {
        return withFixed(new Fixed(fixed.alpha(), beta, fixed.g(), fixed.others()));
    }

    private FitOptions withFix(Values others) {
        return withFixed(new Fixed(fixed.alpha(), fixed.beta(), fixed.g(), others));
    }

    private FitOptions edit(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return draft.build();
    }

    /** A copy that can be changed. */
    private final class Draft {
        WeightPrior weightPrior = weightPrior();
        Noise noise = noise();
        boolean intercept = intercept();
        List<String> always = always();
        Values priorMean = priorMean();
        Fixed fixed = fixed();
        double minG = minG();
        int maxIterations = maxIterations();
        double tolerance = tolerance();

        FitOptions build() {
            return new FitOptions(
                    weightPrior, noise, intercept, always, priorMean, fixed, minG, maxIterations, tolerance);
        }
    }
}
