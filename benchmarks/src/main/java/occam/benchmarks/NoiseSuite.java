package occam.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Suite;
import occam.core.Words;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;

/** How often default select is sure of an irrelevant feature, in tables of 200 × 11 where only x1 matters. */
public final class NoiseSuite implements Suite {
    private static final int ROWS = 200;
    private static final int FEATURES = 11;
    private static final int UNITS = 40;
    private static final int SEEDS = 40;

    private enum Flaw {
        NONE,
        SERIAL_NOISE,
        RANDOM_WALKS,
        UNEVEN_NOISE,
        COPIED_ROWS,
        REPEATED_UNITS,
        MISSING_CODE,
        TYPING_SLIP
    }

    @Override
    public void run(Bench bench) {
        for (Flaw flaw : Flaw.values()) {
            List<Selection> chosen = selections(flaw);
            String name = "Flaw " + Words.spelling(flaw);
            bench.figure(
                    name + ": tables with an irrelevant feature above 0.9",
                    count(chosen, NoiseSuite::isMisled),
                    Goal.atMost(2));
            bench.figure(
                    name + ": tables that keep x1",
                    count(chosen, each -> each.selected().contains("x1")),
                    Goal.atLeast(36));
            String form = switch (flaw) {
                case SERIAL_NOISE, RANDOM_WALKS -> "ar1";
                case UNEVEN_NOISE -> "variance:x2";
                case REPEATED_UNITS -> "clusters:x11";
                default -> "scalar";
            };
            bench.figure(
                    name + ": tables given noise " + form,
                    count(
                            chosen,
                            each -> each.noiseChoice().orElseThrow().form().equals(form)),
                    Goal.atLeast(flaw == Flaw.NONE ? SEEDS : 38));
        }
        bench.remark("Each figure is out of " + SEEDS + " seeds.");
    }

    private static Quantity count(List<Selection> selections, Predicate<Selection> holds) {
        return new Quantity((double) selections.stream().filter(holds).count(), "tables");
    }

    private static boolean isMisled(Selection selection) {
        return selection.inclusion().entrySet().stream()
                .anyMatch(each -> !each.getKey().equals("x1") && each.getValue() > 0.9);
    }

    private static List<Selection> selections(Flaw flaw) {
        return IntStream.rangeClosed(1, SEEDS)
                .mapToObj(seed -> Occam.select(problem(flaw, new Random(seed)), SelectOptions.DEFAULTS))
                .toList();
    }

    private static Problem problem(Flaw flaw, Random random) {
        double rho = flaw == Flaw.SERIAL_NOISE ? 0.9 : flaw == Flaw.RANDOM_WALKS ? 1 : 0;
        double[] state = new double[FEATURES + 1];
        double[][] x = new double[ROWS][];
        double[] y = new double[ROWS];
        for (int i = 0; i < ROWS; i++) {
            if (flaw != Flaw.COPIED_ROWS || i % 5 == 0) {
                Arrays.setAll(state, j -> rho * state[j] + random.nextGaussian());
            }
            x[i] = Arrays.stream(state, 0, FEATURES)
                    .map(value -> flaw == Flaw.UNEVEN_NOISE ? Math.exp(value) : value)
                    .toArray();
            y[i] = x[i][0] + state[FEATURES] * (flaw == Flaw.UNEVEN_NOISE ? x[i][1] : 1);
        }
        if (flaw == Flaw.REPEATED_UNITS) {
            shareAmongUnits(x, y, random);
        } else if (flaw == Flaw.MISSING_CODE) {
            x[7][1] = -999;
            y[7] = -999;
        } else if (flaw == Flaw.TYPING_SLIP) {
            x[7][0] = 1000;
        }
        return Problem.of(x, y);
    }

    /** Units are met in turn. Each has its number in x11, an effect, and one value of x2 to x10. */
    private static void shareAmongUnits(double[][] x, double[] y, Random random) {
        for (int unit = 0; unit < UNITS; unit++) {
            double effect = 2 * random.nextGaussian();
            for (int i = unit; i < ROWS; i += UNITS) {
                System.arraycopy(x[unit], 1, x[i], 1, FEATURES - 2);
                x[i][FEATURES - 1] = unit;
                y[i] += effect;
            }
        }
    }
}
