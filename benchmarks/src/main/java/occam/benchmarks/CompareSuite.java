package occam.benchmarks;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Suite;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.linalg.Dense;
import occam.core.predict.NewRow;
import occam.core.probability.Distribution;
import occam.datasets.synthetic.Generator;
import occam.datasets.synthetic.Generator.Kind;
import occam.datasets.synthetic.Sample;
import occam.pipeline.CompareOptions;
import occam.pipeline.Comparison;
import occam.pipeline.Occam;
import occam.pipeline.Problem;

/** How often compare finds the noise that made the data, and how well fits forecast, at 200 × 8. */
public final class CompareSuite implements Suite {
    private static final int ROWS = 200;
    private static final int FEATURES = 8;
    private static final int FRESH = 50;
    private static final int SEEDS = 200;
    private static final Noise GROUPS = Noise.groups("group");

    private record Truth(Kind kind, Noise noise) {}

    @Override
    public void run(Bench bench) {
        List<Truth> truths = List.of(
                new Truth(Kind.SPARSE, Noise.SCALAR),
                new Truth(Kind.GROUPED, GROUPS),
                new Truth(Kind.AUTOCORRELATED, Noise.AR1),
                new Truth(Kind.HEAVY_TAILED, Noise.ROBUST));
        for (Truth truth : truths) {
            bench.figure(
                    "`compare` puts " + truth.noise() + " noise first when it is true",
                    percent(seed -> wins(truth, seed)),
                    Goal.atLeast(85));
        }
        for (Truth truth : truths) {
            bench.figure(
                    "Fresh rows in the 95% interval, " + truth.noise() + " noise",
                    percent(seed -> coverage(truth, seed)),
                    Goal.between(93, 97));
        }
        bench.ratio(
                "Error of the slopes with 10% gross outliers, robust noise",
                error(Noise.ROBUST, true),
                "scalar noise, without outliers",
                error(Noise.SCALAR, false),
                Goal.atMost(1.5));
        bench.remark(
                "Each figure is over " + SEEDS
                        + " seeds. `compare` ranks its three default weight priors under scalar, groups, robust and AR(1) noise.");
    }

    private static double wins(Truth truth, int seed) {
        Sample sample = Generator.of(truth.kind(), ROWS, FEATURES).generate(seed);
        // Every sample gets the groups of the grouped design, whether or not they matter.
        Dataset grouped =
                Generator.of(Kind.GROUPED, ROWS, FEATURES).generate(seed).data();
        Dataset rows = Dataset.of(grouped.layout(), sample.rows(), sample.data().target(), grouped.role("group"));
        Comparison comparison = Occam.compare(
                Problem.of(rows).withExecution(Execution.SERIAL),
                CompareOptions.DEFAULTS.withNoises(Noise.SCALAR, GROUPS, Noise.ROBUST, Noise.AR1));
        return comparison.best().model().fit().options().noise().equals(truth.noise()) ? 1 : 0;
    }

    private static double coverage(Truth truth, int seed) {
        Dataset all = Generator.of(truth.kind(), ROWS + FRESH, FEATURES)
                .generate(seed)
                .data();
        Fit fit = Fit.of(all.where(i -> i < ROWS), FitOptions.DEFAULTS.withNoise(truth.noise()), Execution.SERIAL);
        double covered = 0;
        for (int i = ROWS; i < ROWS + FRESH; i++) {
            double[] roles = truth.noise().equals(GROUPS) ? new double[] {all.role("group")[i]} : new double[0];
            Distribution forecast = fit.predictor().predict(new NewRow(all.features(i), roles, i - ROWS));
            covered += forecast.interval(0.95).contains(all.target()[i]) ? 1 : 0;
        }
        return covered / FRESH;
    }

    /** Returns the root mean square error. An outlier lies 50 noise deviations too high. */
    private static double error(Noise noise, boolean outliers) {
        return Math.sqrt(mean(seed -> {
            Sample sample = Generator.of(Kind.SPARSE, ROWS, FEATURES).generate(seed);
            double[] y = sample.data().target().clone();
            for (int i = 0; outliers && i < ROWS; i += 10) {
                y[i] += 50 * sample.truth().noiseSd();
            }
            Fit fit = Fit.of(Dataset.of(sample.rows(), y), FitOptions.DEFAULTS.withNoise(noise), Execution.SERIAL);
            double[] slopes = Dense.tabulate(FEATURES, j -> fit.coefficient(j).mean());
            return Dense.squares(Dense.minus(slopes, sample.truth().weights().toArray())) / FEATURES;
        }));
    }

    private static Quantity percent(IntToDoubleFunction share) {
        return new Quantity(100 * mean(share), "%");
    }

    private static double mean(IntToDoubleFunction bySeed) {
        return Execution.DEFAULTS.map(SEEDS, bySeed::applyAsDouble).stream()
                .collect(Collectors.averagingDouble(x -> x));
    }
}
