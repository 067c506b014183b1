package occam.selection;

import java.util.List;
import java.util.stream.Collectors;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import org.jspecify.annotations.Nullable;

/**
 * The prior probability of a subset, which depends on how many features it holds. A categorical feature or a group
 * counts once. It is normalised over the models that forced features, size caps and heredity allow.
 */
public final class ModelPrior {
    private enum Family {
        BETA_BINOMIAL,
        UNIFORM,
        BERNOULLI,
        PARSIMONY,
        EXPECTED_SIZE
    }

    /**
     * The default: beta-binomial(1, b) with b = max(1, n + 6 − 2m/3) for n features and m rows. Every size is then
     * equally likely, unless rows are scarce and nearly saturated models could win by chance.
     */
    public static final ModelPrior BETA_BINOMIAL = new ModelPrior(Family.BETA_BINOMIAL, List.of());

    /** Every subset is equally likely. */
    public static final ModelPrior UNIFORM = new ModelPrior(Family.UNIFORM, List.of());

    /** Each feature halves a subset's probability. */
    public static final ModelPrior PARSIMONY = new ModelPrior(Family.PARSIMONY, List.of());

    private final Family family;
    private final List<Double> parameters;

    private ModelPrior(Family family, List<Double> parameters) {
        this.family = family;
        this.parameters = parameters;
    }

    /** Features enter independently with one probability, which is itself Beta(a, b). */
    public static ModelPrior betaBinomial(double a, double b) {
        return new ModelPrior(
                Family.BETA_BINOMIAL,
                List.of(Require.positive("The beta-binomial A", a), Require.positive("The beta-binomial B", b)));
    }

    /** Features enter independently, each with this probability. */
    public static ModelPrior bernoulli(double probability) {
        return new ModelPrior(Family.BERNOULLI, List.of(Require.fraction("The Bernoulli P", probability)));
    }

    /** The beta-binomial(1, b) prior under which this many features are expected (Ley and Steel 2009). */
    public static ModelPrior expectedSize(double features) {
        return new ModelPrior(Family.EXPECTED_SIZE, List.of(Require.positive("The expected size", features)));
    }

    /**
     * Reads {@code beta-binomial}, {@code beta-binomial:A,B}, {@code uniform}, {@code bernoulli:P}, {@code parsimony}
     * or {@code expected-size:K}.
     */
    public static ModelPrior parse(String text) {
        String[] parts = text.split(":", 2);
        Family family = Words.choice("--model-prior", parts[0], Family.class);
        List<Double> numbers = Words.list(parts.length > 1 ? parts[1] : "").stream()
                .map(word -> Words.number("--model-prior", word))
                .toList();
        int count = numbers.size();
        ModelPrior prior = switch (family) {
            case BETA_BINOMIAL ->
                count == 2 ? betaBinomial(numbers.get(0), numbers.get(1)) : count == 0 ? BETA_BINOMIAL : null;
            case UNIFORM -> count == 0 ? UNIFORM : null;
            case PARSIMONY -> count == 0 ? PARSIMONY : null;
            case BERNOULLI -> count == 1 ? bernoulli(numbers.get(0)) : null;
            case EXPECTED_SIZE -> count == 1 ? expectedSize(numbers.get(0)) : null;
        };
        if (prior == null) {
            throw new InvalidInputException(
                    "--model-prior \"%s\" has the wrong count of numbers. Write beta-binomial, beta-binomial:A,B,"
                            + " uniform, bernoulli:P, parsimony or expected-size:K.",
                    text);
        }
        return prior;
    }

    /** Returns the log prior odds on one subset of {@code size} of the candidate features against the empty one. */
    public double logOdds(int size, int candidates, long rows) {
        ModelPrior prior = resolved(candidates, rows);
        double sum = 0;
        for (int k = 0; k < size; k++) {
            sum += prior.logStep(k, candidates);
        }
        return sum;
    }

    /** Returns this prior with whatever depends on the problem filled in. */
    ModelPrior resolved(int candidates, long rows) {
        if (family == Family.EXPECTED_SIZE) {
            double size = parameters.get(0);
            if (size >= candidates) {
                throw new InvalidInputException(
                        "--model-prior %s expects too many of the %d candidate features. Give a smaller size.",
                        this, candidates);
            }
            return betaBinomial(1, (candidates - size) / size);
        }
        return equals(BETA_BINOMIAL) ? betaBinomial(1, Math.max(1, candidates + 6 - 2.0 * rows / 3)) : this;
    }

    /** Returns log Pr(a subset of size + 1) − log Pr(a subset of this size), for a resolved prior. */
    double logStep(int size, int candidates) {
        return switch (family) {
            case UNIFORM -> 0;
            case PARSIMONY -> -Math.log(2);
            case BERNOULLI -> Math.log(parameters.get(0)) - Math.log1p(-parameters.get(0));
            // B(a + k + 1, b + n − k − 1) / B(a + k, b + n − k)
            case BETA_BINOMIAL, EXPECTED_SIZE ->
                Math.log(parameters.get(0) + size) - Math.log(parameters.get(1) + (candidates - size - 1));
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ModelPrior prior && family == prior.family && parameters.equals(prior.parameters);
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        String numbers = parameters.stream().map(Words::spelling).collect(Collectors.joining(","));
        return Words.spelling(family) + (numbers.isEmpty() ? "" : ":" + numbers);
    }
}
