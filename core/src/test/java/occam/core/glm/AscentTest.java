package occam.core.glm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import occam.core.fit.noise.Hyperparameter;
import org.junit.jupiter.api.Test;

class AscentTest {
    private static final double TOLERANCE = 0.03;
    private static final double[] RANGE = {-9, 4.6};

    private static DoubleSummaryStatistics tried(DoubleUnaryOperator function, double start, boolean late) {
        DoubleSummaryStatistics values = new DoubleSummaryStatistics();
        Ascent.over(
                List.of(new Hyperparameter("log", RANGE[0], start, RANGE[1])),
                point -> {
                    assertThat(point[0]).isBetween(RANGE[0], RANGE[1]);
                    values.accept(function.applyAsDouble(point[0]));
                    return function.applyAsDouble(point[0]);
                },
                TOLERANCE,
                () -> late);
        return values;
    }

    /** So many levels' means, each with its own error, have a variance whose likeliest value is known. */
    @Test
    void theLogVarianceOfLevelsIsFoundInFewTrials() {
        Random random = new Random(1);
        DoubleSummaryStatistics trials = new DoubleSummaryStatistics();
        for (int problem = 0; problem < 500; problem++) {
            double levels = Math.exp(random.nextDouble(1, 9));
            double error = Math.exp(random.nextDouble(-5, 1));
            double spread = error * Math.exp(random.nextDouble(-0.3, 5));
            DoubleUnaryOperator evidence =
                    log -> -levels / 2 * (Math.log(error + Math.exp(log)) + spread / (error + Math.exp(log)));
            double peak = Math.max(RANGE[0], Math.min(RANGE[1], Math.log(Math.max(0, spread - error))));

            DoubleSummaryStatistics values = tried(evidence, problem % 2 == 0 ? -1 : random.nextDouble(-4, 5), false);

            assertThat(values.getMax()).isGreaterThan(evidence.applyAsDouble(peak) - 3 * TOLERANCE);
            trials.accept((double) values.getCount());
        }
        assertThat(trials.getAverage()).isLessThan(9);
    }

    @Test
    void onceItIsLateOnlyTheStartIsTried() {
        assertThat(tried(x -> -x * x, 2, true).getCount()).isOne();
    }
}
