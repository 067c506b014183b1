package occam.experiments.baseline;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.Require;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.family.Family;
import occam.core.predict.LinearPosterior;
import occam.experiments.method.Method;
import occam.experiments.method.NumericMethod;

/**
 * Least squares after stepwise selection: from the empty model, add or remove the feature that lowers BIC most, until
 * none does. With more columns than rows BIC would go on to an exact fit, so a model has at most half as many columns
 * as rows.
 *
 * @param maxSize the most columns in a model
 */
public record BicStepwise(int maxSize) implements NumericMethod {
    /** No limit but half the rows. */
    public static final BicStepwise DEFAULTS = new BicStepwise(Integer.MAX_VALUE);

    /** Gains below this are rounding, on which the search could cycle. */
    private static final double LEAST_GAIN = 1e-7;

    /** Checks the size. */
    public BicStepwise {
        Require.atLeast("max-size", maxSize, 0);
    }

    @Override
    public List<String> optionNames() {
        return List.of("max-size");
    }

    @Override
    public BicStepwise with(String option, String text) {
        return new BicStepwise(Words.count(Words.resolve("option", option, optionNames()), text));
    }

    @Override
    public Map<String, String> describe() {
        return equals(DEFAULTS) ? Map.of() : Map.of("max-size", Integer.toString(maxSize));
    }

    @Override
    public Optional<Method> under(Family family, List<String> labels) {
        return Optional.empty();
    }

    @Override
    public LinearPosterior train(Dataset training, long seed) {
        Standardised data = new Standardised(training).requireVaryingTarget();
        CorrelationSweep sweep = CorrelationSweep.of(data);
        // At an exact fit rounding can still cycle, and no honest search needs this many steps.
        for (int step = 0; step < 10 * data.width(); step++) {
            int[] move = bestMove(sweep, training.layout(), data.rows());
            if (move.length == 0) {
                break;
            }
            sweep.toggle(move);
        }
        return sweep.posterior(data);
    }

    /** Returns the columns of the feature whose entry or exit lowers BIC = m log RSS + k log m most, if any does. */
    private int[] bestMove(CorrelationSweep sweep, Layout layout, int rows) {
        int room = Math.min(maxSize, (rows - 1) / 2) - sweep.columns().length;
        int[] best = {};
        double bestGain = 0;
        for (int term = 0; term < layout.terms().size(); term++) {
            int[] columns = layout.columnsOf(term);
            CorrelationSweep trial = sweep.part(columns);
            int before = trial.columns().length;
            trial.toggle(IntStream.range(0, columns.length).toArray());
            int added = trial.columns().length - before;
            double gain = rows * Math.log(sweep.unexplained() / trial.unexplained()) - added * Math.log(rows);
            if (added <= room && gain > bestGain + LEAST_GAIN) {
                best = columns;
                bestGain = gain;
            }
        }
        return best;
    }
}
