package occam.pipeline.model;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import occam.selection.Substitutes;

/**
 * Which features to keep: those that meet every condition with whatever they need, and always the forced ones.
 * Substitutes count by their {@link FeatureScore#credit}, and only {@link #ALL} keeps a redundant feature.
 *
 * @param bestOnly whether a feature must be in the best model, or stand for a needed set that this model lacks
 * @param probability the least probability
 * @param gain the least gain in R², for tables so long that trivial effects become certain
 * @param top the most features, taken by probability and, among the certain ones, by gain
 * @param forecast the share of what the forecast explains that the features must retain between them, or 0 for any
 * @param relevantOnly whether a feature must be one that the search uses, or be related to the target on its own
 */
public record Keep(boolean bestOnly, double probability, double gain, int top, double forecast, boolean relevantOnly) {
    /** Every feature, to be narrowed by the {@code with…} methods. */
    public static final Keep ALL = new Keep(false, 0, 0, Integer.MAX_VALUE, 0, false);

    /** The best model's features, which is the default. */
    public static final Keep BEST = new Keep(true, 0, 0, Integer.MAX_VALUE, 0, false);

    /** Every feature that is related to the target, for a model downstream such as a tree, which uses substitutes too. */
    public static final Keep RELEVANT = new Keep(false, 0, 0, Integer.MAX_VALUE, 0, true);

    /** The log Bayes factor that makes a feature relevant on its own. */
    private static final double STRONG = Math.log(10);

    private static final List<String> RULES =
            List.of("best", "relevant", "all", "probability", "gain", "top", "forecast");

    /** Probabilities that agree to this many steps rank alike, since a sampled search cannot order them. */
    private static final double PROBABILITY_STEPS = 1000;

    /** The order in which {@link #top} takes features. */
    public static final Comparator<FeatureScore> STRONGEST_FIRST = Comparator.comparing(FeatureScore::forced)
            .thenComparing(score -> !score.redundant())
            .thenComparingLong(score -> Math.round(score.credit() * PROBABILITY_STEPS))
            .thenComparingDouble(FeatureScore::gain)
            .reversed();

    /** Checks the limits. */
    public Keep {
        requireShare("probability", probability);
        requireShare("gain", gain);
        requireShare("forecast", forecast);
        Require.atLeast("--keep top", top, 1);
    }

    /** Reads conditions joined by commas: {@code best}, {@code relevant}, {@code probability:0.5}, {@code gain:0.01}, {@code top:10}, {@code forecast:0.95}. */
    public static Keep parse(String text) {
        Keep keep = ALL;
        for (String condition : text.split(",", -1)) {
            String[] parts = condition.split(":", 2);
            String rule = Words.resolve("--keep rule", parts[0].strip(), RULES);
            String value = parts.length == 2 ? parts[1] : "";
            keep = switch (rule) {
                case "probability" -> keep.withProbability(Words.number("--keep probability:P", value));
                case "gain" -> keep.withGain(Words.number("--keep gain:G", value));
                case "top" -> keep.withTop(Words.count("--keep top:K", value));
                case "forecast" -> keep.withForecast(Words.number("--keep forecast:P", value));
                default -> {
                    if (parts.length == 2) {
                        throw new InvalidInputException("--keep %s takes no value. For K features, use top:K.", rule);
                    }
                    boolean best = keep.bestOnly || rule.equals("best");
                    boolean relevant = keep.relevantOnly || rule.equals("relevant");
                    yield new Keep(best, keep.probability, keep.gain, keep.top, keep.forecast, relevant);
                }
            };
        }
        return keep;
    }

    /** Returns a copy that also asks for this probability. */
    public Keep withProbability(double least) {
        return new Keep(bestOnly, least, gain, top, forecast, relevantOnly);
    }

    /** Returns a copy that also asks for this gain in R². */
    public Keep withGain(double least) {
        return new Keep(bestOnly, probability, least, top, forecast, relevantOnly);
    }

    /** Returns a copy that keeps at most this many features, unless more are forced. */
    public Keep withTop(int most) {
        return new Keep(bestOnly, probability, gain, most, forecast, relevantOnly);
    }

    /** Returns a copy that keeps only the fewest features which retain this share of what the forecast explains. */
    public Keep withForecast(double share) {
        return new Keep(bestOnly, probability, gain, top, Require.positive("--keep forecast", share), relevantOnly);
    }

    /** Returns the names of the features to keep, in the order given. */
    public List<String> apply(List<FeatureScore> scores) {
        Map<String, List<String>> needs = new HashMap<>();
        scores.forEach(score -> needs.put(score.name(), score.needs()));
        Set<String> kept = new HashSet<>();
        for (FeatureScore score : scores.stream().sorted(STRONGEST_FIRST).toList()) {
            if (score.forced() || meets(score)) {
                Set<String> added = withNeeds(score.name(), needs, kept);
                if (score.forced() || kept.size() + added.size() <= top) {
                    kept.addAll(added);
                }
            }
        }
        return scores.stream().map(FeatureScore::name).filter(kept::contains).toList();
    }

    /** Returns what must be added to {@code kept} for it to hold a feature. */
    private static Set<String> withNeeds(String first, Map<String, List<String>> needs, Set<String> kept) {
        Set<String> added = new HashSet<>();
        Deque<String> waiting = new ArrayDeque<>(List.of(first));
        while (!waiting.isEmpty()) {
            String name = waiting.remove();
            if (!kept.contains(name) && added.add(name)) {
                waiting.addAll(needs.getOrDefault(name, List.of()));
            }
        }
        return added;
    }

    private boolean meets(FeatureScore score) {
        if (forecast > 0 ? retainedBefore(score) >= forecast : score.redundant() && !relevantOnly) {
            return equals(ALL);
        }
        boolean standsForNeededSet = score.credit() >= Substitutes.NEEDED && score.credit() > score.inclusion();
        boolean used = score.inBest() || standsForNeededSet;
        return (!bestOnly || used)
                && (!relevantOnly || alone(score) > STRONG || used || score.inclusion() >= 0.5)
                && score.credit() >= probability
                && (gain == 0 || score.gain() >= gain);
    }

    private static double retainedBefore(FeatureScore score) {
        Double share = score.retainedBefore();
        if (share == null) {
            throw new InvalidInputException(
                    "--keep forecast needs what each feature adds to the forecast, which this model does not hold. Use another rule, or save a regression from select again.");
        }
        return share;
    }

    private static double alone(FeatureScore score) {
        Double evidence = score.logBayesFactorAlone();
        if (evidence == null) {
            throw new InvalidInputException(
                    "--keep relevant needs what each feature says on its own, which this model does not hold. Use another rule, or run select on the rows and save it again.");
        }
        return evidence;
    }

    private static void requireShare(String rule, double value) {
        if (!(value >= 0 && value <= 1)) {
            throw new InvalidInputException("--keep %s must be from 0 to 1, not %s.", rule, value);
        }
    }

    @Override
    public String toString() {
        List<String> conditions = new ArrayList<>();
        if (bestOnly) {
            conditions.add("best");
        }
        if (relevantOnly) {
            conditions.add("relevant");
        }
        if (probability > 0) {
            conditions.add("probability:" + Words.spelling(probability));
        }
        if (gain > 0) {
            conditions.add("gain:" + Words.spelling(gain));
        }
        if (top < Integer.MAX_VALUE) {
            conditions.add("top:" + top);
        }
        if (forecast > 0) {
            conditions.add("forecast:" + Words.spelling(forecast));
        }
        return conditions.isEmpty() ? "all" : String.join(",", conditions);
    }
}
