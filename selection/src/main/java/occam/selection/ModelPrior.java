package occam.selection;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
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
public final class ModelPrior {
    /** A spelling, with a letter for each number. */
    private enum Kind {
        SCARCE_ROWS("beta-binomial"),
        BETA_BINOMIAL("beta-binomial:A,B"),
        UNIFORM("uniform"),
        BERNOULLI("bernoulli:P"),
        PARSIMONY("parsimony"),
        EXPECTED_SIZE("expected-size:K");

        final String usage;

        Kind(String usage) {
            this.usage = usage;
        }
    }

    private static final String DILUTED = "dilution";

    /**
     * The default: beta-binomial(1, b) with b = max(1, n + 6 − 2m/3) for n features and m rows. Every size is then
     * equally likely, unless rows are scarce and nearly saturated models could win by chance. A family's rows count as no more than its target's bits.
     */
    public static final ModelPrior BETA_BINOMIAL = new ModelPrior(Kind.SCARCE_ROWS, false);

    /** Every subset is equally likely. */
    public static final ModelPrior UNIFORM = new ModelPrior(Kind.UNIFORM, false);

    /** Each feature halves a subset's probability. */
    public static final ModelPrior PARSIMONY = new ModelPrior(Kind.PARSIMONY, false);

    /** The default times the determinant of the model's correlation matrix, so that near copies seldom enter together. */
    public static final ModelPrior DILUTION = BETA_BINOMIAL.diluted();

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

    private final Kind kind;
    private final boolean dilutes;
    private final double[] numbers;

    private ModelPrior(Kind kind, boolean dilutes, double... numbers) {
        this.kind = kind;
        this.dilutes = dilutes;
        this.numbers = numbers;
    }

    /** Features enter independently with one probability, which is itself Beta(a, b). */
    public static ModelPrior betaBinomial(double a, double b) {
        return new ModelPrior(
                Kind.BETA_BINOMIAL,
                false,
                Require.positive("The beta-binomial A", a),
                Require.positive("The beta-binomial B", b));
    }

    /** Features enter independently, each with this probability. */
    public static ModelPrior bernoulli(double probability) {
        return new ModelPrior(Kind.BERNOULLI, false, Require.fraction("The Bernoulli P", probability));
    }

    /** The beta-binomial(1, b) prior under which this many features are expected (Ley and Steel 2009). */
    public static ModelPrior expectedSize(double features) {
        return new ModelPrior(Kind.EXPECTED_SIZE, false, Require.positive("The expected size", features));
    }

    /** Returns the spellings that {@link #parse} reads, such as {@code uniform} and {@code bernoulli:P}. */
    public static List<String> usages() {
        return Stream.concat(Stream.of(Kind.values()).map(kind -> kind.usage), Stream.of(DILUTED))
                .toList();
    }

    /** Returns the spellings without their numbers. */
    public static List<String> names() {
        return usages().stream().map(usage -> usage.split(":", 2)[0]).distinct().toList();
    }

    /** Returns this prior times the determinant of the model's correlation matrix (George 2010). */
    public ModelPrior diluted() {
        return new ModelPrior(kind, true, numbers);
    }

    /** Returns whether the prior has that determinant as a factor, which {@link #logOdds} and {@link #logStep} leave out. */
    public boolean dilutes() {
        return dilutes;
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
        if (name.equals(DILUTED) && parts.length > 1) {
            return parse(parts[1]).diluted();
        }
        double[] numbers = Words.list(parts.length > 1 ? parts[1] : "").stream()
                .mapToDouble(word -> Words.number("--model-prior", word))
                .toArray();
        return switch (name + "/" + numbers.length) {
            case "beta-binomial/0" -> BETA_BINOMIAL;
            case "beta-binomial/2" -> betaBinomial(numbers[0], numbers[1]);
            case "uniform/0" -> UNIFORM;
            case "bernoulli/1" -> bernoulli(numbers[0]);
            case "parsimony/0" -> PARSIMONY;
            case "expected-size/1" -> expectedSize(numbers[0]);
            case "dilution/0" -> DILUTION;
            default ->
                throw new InvalidInputException(
                        "--model-prior \"%s\" has the wrong count of numbers. Write one of %s.",
                        text, String.join(", ", usages()));
        };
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
    public ModelPrior resolved(int candidates, long rows) {
        if (kind == Kind.EXPECTED_SIZE && numbers[0] >= candidates) {
            throw new InvalidInputException(
                    "--model-prior %s expects too many of the %d candidate features. Give a smaller size.",
                    bySize(), candidates);
        }
        ModelPrior filled = switch (kind) {
            case SCARCE_ROWS -> betaBinomial(1, Math.max(1, candidates + 6 - 2.0 * rows / 3));
            case EXPECTED_SIZE -> betaBinomial(1, (candidates - numbers[0]) / numbers[0]);
            default -> this;
        };
        return dilutes ? filled.diluted() : filled;
    }

    /** Returns log Pr(a subset of size + 1) − log Pr(a subset of this size), for a {@link #resolved} prior. */
    public double logStep(int size, int candidates) {
        return switch (kind) {
            case UNIFORM -> 0;
            case PARSIMONY -> -Math.log(2);
            case BERNOULLI -> Math.log(numbers[0]) - Math.log1p(-numbers[0]);
            // B(a + k + 1, b + n − k − 1) / B(a + k, b + n − k)
            default -> Math.log(numbers[0] + size) - Math.log(numbers[1] + (candidates - size - 1));
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ModelPrior prior && toString().equals(prior.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return !dilutes ? bySize() : kind == Kind.SCARCE_ROWS ? DILUTED : DILUTED + ":" + bySize();
    }

    private String bySize() {
        return kind.usage.replaceFirst("(?<=:).*", Values.of(numbers).toString());
    }
}
