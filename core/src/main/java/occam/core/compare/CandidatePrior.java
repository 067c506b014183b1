package occam.core.compare;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import occam.core.linalg.Vector;
import occam.core.probability.Mixture;

/** Pr(Mᵢ): how probable each candidate is before the data. Each prior's {@code toString} is what {@link #parse} reads. */
public interface CandidatePrior {
    /** Every candidate is equally probable. */
    CandidatePrior UNIFORM = Rule.UNIFORM;

    /** Each parameter halves a candidate's probability. */
    CandidatePrior PARSIMONY = Rule.PARSIMONY;

    /** The priors that {@link #parse} reads. */
    List<String> NAMES = List.of("uniform", "parsimony", "favour", "weights");

    /** Returns each candidate's log probability, up to a constant that they share. */
    Vector logWeights(List<? extends Candidate<?>> candidates);

    /** Returns the prior that gives one candidate this probability, and the others equal shares of the rest. */
    static CandidatePrior favour(String name, double probability) {
        return new Favour(name, probability);
    }

    /** Returns the prior in proportion to these weights, one for each candidate in order. */
    static CandidatePrior weights(double... weights) {
        return new Weights(Vector.of(weights));
    }

    /** Reads {@code uniform}, {@code parsimony}, {@code favour:NAME=P} or {@code weights:W,W,…}. */
    static CandidatePrior parse(String text) {
        String[] parts = text.split(":", 2);
        String form = Words.resolve("--model-prior", parts[0], NAMES);
        String rest = parts.length < 2 ? "" : parts[1].strip();
        int sign = rest.lastIndexOf('=');
        if (form.equals("favour") && sign > 0) {
            return favour(rest.substring(0, sign).strip(), Words.number("--model-prior", rest.substring(sign + 1)));
        }
        if (form.equals("weights") && !rest.isEmpty()) {
            return weights(Words.list(rest).stream()
                    .mapToDouble(word -> Words.number("--model-prior", word))
                    .toArray());
        }
        if (form.equals("favour") || form.equals("weights") || !rest.isEmpty()) {
            throw new InvalidInputException(
                    "--model-prior \"%s\" cannot be read. Write uniform, parsimony, favour:NAME=P or weights:W,W,….",
                    text);
        }
        return Words.choice("--model-prior", form, Rule.class);
    }

    /** The priors that need no numbers. */
    enum Rule implements CandidatePrior {
        /** See {@link CandidatePrior#UNIFORM}. */
        UNIFORM,
        /** See {@link CandidatePrior#PARSIMONY}. */
        PARSIMONY;

        @Override
        public Vector logWeights(List<? extends Candidate<?>> candidates) {
            double each = this == PARSIMONY ? -Math.log(2) : 0;
            return Vector.tabulate(
                    candidates.size(), i -> each * candidates.get(i).parameters());
        }

        @Override
        public String toString() {
            return Words.spelling(this);
        }
    }

    /**
     * See {@link #favour}.
     *
     * @param name the favoured candidate
     * @param probability its probability
     */
    record Favour(String name, double probability) implements CandidatePrior {
        /** Checks the probability. */
        public Favour {
            Require.fraction("The probability of the favoured model", probability);
        }

        @Override
        public Vector logWeights(List<? extends Candidate<?>> candidates) {
            List<String> names = candidates.stream().map(Candidate::name).toList();
            int favoured = names.indexOf(Words.resolve("model", name, names));
            return Vector.tabulate(
                    names.size(), i -> Math.log(i == favoured ? probability : (1 - probability) / (names.size() - 1)));
        }

        @Override
        public String toString() {
            return "favour:" + name + "=" + Words.spelling(probability);
        }
    }

    /**
     * See {@link #weights(double...)}.
     *
     * @param weights zero or more each, and not all zero
     */
    record Weights(Vector weights) implements CandidatePrior {
        /** Checks the weights. */
        public Weights {
            Mixture.shares(weights, weights.size());
        }

        @Override
        public Vector logWeights(List<? extends Candidate<?>> candidates) {
            Vector shares = Mixture.shares(weights, candidates.size());
            return Vector.tabulate(shares.size(), i -> Math.log(shares.get(i)));
        }

        @Override
        public String toString() {
            return Arrays.stream(weights.toArray())
                    .mapToObj(Words::spelling)
                    .collect(Collectors.joining(",", "weights:", ""));
        }
    }
}
