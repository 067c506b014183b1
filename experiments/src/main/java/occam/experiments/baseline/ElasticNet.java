package occam.experiments.baseline;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Seeds;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.linalg.Dense;
import occam.core.predict.Predictor;
import occam.experiments.method.Method;
import occam.experiments.method.NumericMethod;
import org.apache.commons.rng.sampling.ArraySampler;

/**
 * Ridge, the lasso and the mixtures between them, on standardised columns and with the penalty λ scaled as in glmnet.
 * Cross-validation within the training rows chooses λ, and its error there is the sd of the normal predictions.
 * For classes and counts it is the penalised logistic, multinomial or Poisson regression.
 *
 * @param l1Ratio 0 for ridge, 1 for the lasso
 * @param folds of the inner cross-validation
 * @param rule which penalty its errors point to
 * @param penalty a fixed λ in the target's units, or empty to choose it
 */
public record ElasticNet(double l1Ratio, int folds, Rule rule, OptionalDouble penalty) implements NumericMethod {
    /** Ridge regression. */
    public static final ElasticNet RIDGE = new ElasticNet(0, 10, Rule.MIN, OptionalDouble.empty());

    /** The lasso. */
    public static final ElasticNet LASSO = RIDGE.with("l1-ratio", "1");

    /** Equal parts of both penalties. */
    public static final ElasticNet DEFAULTS = RIDGE.with("l1-ratio", "0.5");

    private static final int PATH_LENGTH = 100;

    /** How the cross-validated errors choose the penalty. */
    public enum Rule {
        /** The penalty with the least error. */
        MIN,
        /** The largest penalty within one standard error of that. */
        ONE_SE
    }

    /** Checks the options. */
    public ElasticNet {
        if (!(l1Ratio >= 0 && l1Ratio <= 1)) {
            throw new InvalidInputException("l1-ratio must be from 0 to 1, not %s.", l1Ratio);
        }
        Require.atLeast("folds", folds, 2);
        penalty.ifPresent(value -> Require.positive("penalty", value));
    }

    @Override
    public ElasticNet with(String option, String text) {
        return switch (Words.resolve("option", option, optionNames())) {
            case "l1-ratio" -> new ElasticNet(Words.number(option, text), folds, rule, penalty);
            case "folds" -> new ElasticNet(l1Ratio, Words.count(option, text), rule, penalty);
            case "rule" -> new ElasticNet(l1Ratio, folds, Words.choice("rule", text, Rule.class), penalty);
            default ->
                new ElasticNet(
                        l1Ratio,
                        folds,
                        rule,
                        text.equals("auto") ? OptionalDouble.empty() : OptionalDouble.of(Words.number(option, text)));
        };
    }

    @Override
    public Map<String, String> describe() {
        Map<String, String> options = new LinkedHashMap<>();
        options.put("l1-ratio", Words.spelling(l1Ratio));
        options.put("folds", Integer.toString(folds));
        options.put("rule", Words.spelling(rule));
        options.put("penalty", penalty.isPresent() ? Words.spelling(penalty.getAsDouble()) : "auto");
        return options;
    }

    @Override
    public Optional<Method> under(Family family, List<String> labels) {
        return family.hasTrials()
                ? Optional.empty()
                : Optional.of(
                        family == Family.GAUSSIAN
                                ? this
                                : new PenalisedGlm(
                                        this,
                                        new Response(
                                                family == Family.ORDINAL ? Family.MULTINOMIAL : family,
                                                labels,
                                                List.of())));
    }

    @Override
    public Predictor train(Dataset training, long seed) {
        int[] foldOfRow =
                IntStream.range(0, training.size()).map(i -> i % folds).toArray();
        return train(training, ArraySampler.shuffle(Seeds.generator(seed, 0), foldOfRow));
    }

    Hyperplane.WithNoise train(Dataset training, int[] foldOfRow) {
        Standardised data = new Standardised(training).requireVaryingTarget();
        double[] penalties = penalties(data);
        ChosenStep chosen = ChosenStep.of(
                training,
                foldOfRow,
                rule,
                rows -> lines(new Standardised(rows), penalties),
                Hyperplane::meanSquaredError);
        Hyperplane line =
                lines(data, Arrays.copyOf(penalties, chosen.step() + 1)).get(chosen.step());
        return new Hyperplane.WithNoise(line.certain(), Math.sqrt(chosen.error()));
    }

    /** Returns the penalties to try, falling evenly in logarithms from one that leaves almost nothing in the model. */
    double[] penalties(Standardised data) {
        if (penalty.isPresent()) {
            return new double[] {penalty.getAsDouble()};
        }
        double strongest =
                Arrays.stream(data.correlations(data.width())).map(Math::abs).reduce(1e-12, Math::max);
        double first = data.sd(data.width()) * (l1Ratio == 0 ? 1e4 : strongest / Math.max(l1Ratio, 1e-3));
        double span = l1Ratio == 0 ? 1e-11 : data.width() < data.rows() ? 1e-4 : 1e-2;
        return path(first, span);
    }

    static double[] path(double first, double span) {
        return Dense.tabulate(PATH_LENGTH, k -> first * Math.pow(span, k / (PATH_LENGTH - 1.0)));
    }

    /** Returns a fit for each penalty. */
    private List<Hyperplane> lines(Standardised data, double[] penalties) {
        // A constant target has zero weights whatever the penalty, so any positive scale will do.
        double scale = data.sd(data.width()) > 0 ? data.sd(data.width()) : 1;
        DoubleFunction<double[]> solver =
                l1Ratio == 0 ? new RidgePath(data)::solve : new CoordinateDescent(data, l1Ratio)::solve;
        return Arrays.stream(penalties)
                .mapToObj(value -> data.line(solver.apply(value / scale)))
                .toList();
    }
}
