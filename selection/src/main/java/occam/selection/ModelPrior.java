package occam.selection;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import occam.core.fit.Values;
import org.jspecify.annotations.Nullable;

/**
 * The prior probability of a subset, which depends on how many features it holds and, if it {@link #dilutes}, on their correlations.
 * A categorical feature or a group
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

    /** The default times the determinant of the model's correlation matrix, so that near copies seldom enter together. */
    public static final ModelPrior DILUTION = new DilutedPrior(BETA_BINOMIAL);

    /** What BMS and BAS call priors that have no spelling here which always means the same, and what to write. */
    private static final Map<String, String> ELSEWHERE = Map.of(
            "fixed", "bernoulli:P, where P is the expected size over the number of features",
            "pip", "--prior-inclusion COL=P",
            "customk", "beta-binomial:A,B or expected-size:K, with --max-size for a cap",
            "dilut", "dilution:uniform, or dilution:bernoulli:P for another expected size",
            "tr.beta.binomial", "beta-binomial:A,B with --max-size K",
            "tr.poisson", "expected-size:K with --max-size K",
            "tr.power.prior", "bernoulli:P with --max-size K",
            "bernoulli.heredity", "bernoulli:P with --heredity strong");

    /** One prior of each spelling that {@link #parse} reads. */
    private static final List<ModelPrior> KINDS =
            List.of(BETA_BINOMIAL, betaBinomial(1, 1), UNIFORM, bernoulli(0.5), PARSIMONY, expectedSize(1), DILUTION);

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

    /** Returns this prior times the determinant of the model's correlation matrix (George 2010). */
    public final ModelPrior diluted() {
        return dilutes() ? this : new DilutedPrior(this);
    }

    /** Returns whether the prior has that determinant as a factor, which {@link #logOdds} and {@link #logStep} leave out. */
    public boolean dilutes() {
        return false;
    }

    /** Returns our spelling of a prior that is written as in BMS or BAS, such as {@code random}, and other text as it is. */
    public static String respelled(String text) {
        String[] parts =
                text.strip().replaceFirst("^([\\w.]+)\\((.*)\\)$", "$1:$2").split(":", 2);
        String name = parts[0].toLowerCase(Locale.ROOT);
        String numbers = parts.length > 1 ? parts[1].strip() : "";
        if (ELSEWHERE.containsKey(name) && !(name.equals("fixed") && numbers.isEmpty())) {
            throw new InvalidInputException(
                    "--model-prior %s is not offered under that name. Write %s.", text, ELSEWHERE.get(name));
        }
        return switch (name) {
            case "random" -> numbers.isEmpty() ? "beta-binomial:1,1" : "expected-size:" + numbers;
            case "beta.binomial" -> "beta-binomial:" + (numbers.isEmpty() ? "1,1" : numbers);
            case "fixed" -> "uniform";
            default -> numbers.isEmpty() ? parts[0] : parts[0] + ":" + numbers;
        };
    }

    /** Reads one of the {@link #usages}, {@code dilution:PRIOR}, or what {@link #respelled} does. */
    public static ModelPrior parse(String text) {
        String[] parts = respelled(text).split(":", 2);
        String name = Words.resolve("--model-prior", parts[0], names());
        if (name.equals(DILUTION.name()) && parts.length > 1) {
            return parse(parts[1]).diluted();
        }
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
    ModelPrior with(double[] others) {
        return this;
    }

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
        return name() + arguments();
    }

    /** Returns what follows the name in its spelling. */
    String arguments() {
        return numbers.length == 0 ? "" : ":" + Values.of(numbers);
    }
}
