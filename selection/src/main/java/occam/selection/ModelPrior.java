package occam.selection;

import java.util.List;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import occam.core.fit.Values;
import org.jspecify.annotations.Nullable;

/**
 * The prior probability of a subset, which depends on how many features it holds. A categorical feature or a group
 * counts once. It is normalised over the models that forced features, size caps and heredity allow.
 */
@SuppressWarnings("ClassInitializationDeadlock") // the kinds are package-private, and only ever reached from here
public abstract class ModelPrior {
    /**
     * The default: beta-binomial(1, b) with b = max(1, n + 6 − 2m/3) for n features and m rows. Every size is then
     * equally likely, unless rows are scarce and nearly saturated models could win by chance.
     */
    public static final ModelPrior BETA_BINOMIAL = new BetaBinomialPrior("beta-binomial");

    /** Every subset is equally likely. */
    public static final ModelPrior UNIFORM = new IndependentPrior("uniform", 0);

    /** Each feature halves a subset's probability. */
    public static final ModelPrior PARSIMONY = new IndependentPrior("parsimony", -Math.log(2));

    /** One prior of each spelling that {@link #parse} reads. */
    private static final List<ModelPrior> KINDS =
            List.of(BETA_BINOMIAL, betaBinomial(1, 1), UNIFORM, bernoulli(0.5), PARSIMONY, expectedSize(1));

    private final String usage;
    final double[] numbers;

    /** Takes the spelling, with a letter for each number, as in {@code bernoulli:P}. */
    ModelPrior(String usage, double... numbers) {
        this.usage = usage;
        this.numbers = numbers;
    }

    /** Features enter independently with one probability, which is itself Beta(a, b). */
    public static ModelPrior betaBinomial(double a, double b) {
        return new BetaBinomialPrior(
                "beta-binomial:A,B",
                Require.positive("The beta-binomial A", a),
                Require.positive("The beta-binomial B", b));
    }

    /** Features enter independently, each with this probability. */
    public static ModelPrior bernoulli(double probability) {
        Require.fraction("The Bernoulli P", probability);
        return new IndependentPrior("bernoulli:P", Math.log(probability) - Math.log1p(-probability), probability);
    }

    /** The beta-binomial(1, b) prior under which this many features are expected (Ley and Steel 2009). */
    public static ModelPrior expectedSize(double features) {
        return new BetaBinomialPrior("expected-size:K", Require.positive("The expected size", features));
    }

    /** Returns the spellings that {@link #parse} reads, such as {@code uniform} and {@code bernoulli:P}. */
    public static List<String> usages() {
        return KINDS.stream().map(kind -> kind.usage).toList();
    }

    /** Returns the spellings without their numbers. */
    public static List<String> names() {
        return KINDS.stream().map(ModelPrior::name).distinct().toList();
    }

    /** Reads one of the {@link #usages}. */
    public static ModelPrior parse(String text) {
        String[] parts = text.split(":", 2);
        String name = Words.resolve("--model-prior", parts[0], names());
        double[] numbers = Words.list(parts.length > 1 ? parts[1] : "").stream()
                .mapToDouble(word -> Words.number("--model-prior", word))
                .toArray();
        for (ModelPrior kind : KINDS) {
            if (kind.name().equals(name) && kind.numbers.length == numbers.length) {
                return numbers.length == 0 ? kind : kind.with(numbers);
            }
        }
        throw new InvalidInputException(
                "--model-prior \"%s\" has the wrong count of numbers. Write one of %s.",
                text, String.join(", ", usages()));
    }

    /** Returns the log prior odds on one subset of {@code size} of the candidate features against the empty one. */
    public final double logOdds(int size, int candidates, long rows) {
        ModelPrior prior = resolved(candidates, rows);
        double sum = 0;
        for (int k = 0; k < size; k++) {
            sum += prior.logStep(k, candidates);
        }
        return sum;
    }

    /** Returns this prior with whatever depends on the problem filled in. */
    public ModelPrior resolved(int candidates, long rows) {
        return this;
    }

    /** Returns log Pr(a subset of size + 1) − log Pr(a subset of this size), for a {@link #resolved} prior. */
    public abstract double logStep(int size, int candidates);

    /** Returns the prior of this spelling with other numbers. */
    abstract ModelPrior with(double[] others);

    private String name() {
        return usage.split(":", 2)[0];
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof ModelPrior prior && toString().equals(prior.toString());
    }

    @Override
    public final int hashCode() {
        return toString().hashCode();
    }

    @Override
    public final String toString() {
        return name() + (numbers.length == 0 ? "" : ":" + Values.of(numbers));
    }
}
