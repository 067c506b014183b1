package occam.selection.glm;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.selection.linear.Gram;
import occam.selection.linear.VarianceSearch;
import occam.selection.space.ModelSpace;

/**
 * The variance of a category with few levels, where a feature is nested in them. Held where the best model has it,
 * it would be too small without that feature, and so make it too sure. Each model therefore takes its own.
 *
 * @param bases the model without features, under variances from below the held one to above it
 */
record LooseVariance(int column, List<QuadraticModel> bases) {
    /** In the log variance. With a dozen levels, the nearest node loses under a quarter of a nat. */
    private static final double STEP = 0.6;

    private static final int STEPS = 6;

    /** Returns those of a quadratic. On a wide table, each correlation would cost a pass over the rows. */
    static List<LooseVariance> of(QuadraticScorer quadratic, Gram gram) {
        ModelSpace space = quadratic.space();
        FamilyPrior held = quadratic.prior;
        return Arrays.stream(space.units(
                        unit -> unit.shrunk && !held.glm.isLazy() && unit.columns.length <= VarianceSearch.FEW_LEVELS))
                .filter(unit -> gram.products()
                                        .layout()
                                        .terms()
                                        .get(space.unit(unit).terms[0])
                                        .rivals()
                                == 0
                        && IntStream.range(0, space.count())
                                .anyMatch(other -> other != unit
                                        && gram.relates(space.unit(unit).columns, space.unit(other).columns)))
                .mapToObj(unit -> new LooseVariance(
                        space.unit(unit).columns[0],
                        IntStream.rangeClosed(-STEPS, STEPS)
                                .mapToObj(node -> quadratic
                                        .base()
                                        .under(held.withVariance(unit, held.variance(unit) * Math.exp(node * STEP))))
                                .toList()))
                .toList();
    }

    /** Returns what the model with these columns gains from its own variance, given its quadratic's log evidence under the held one. */
    double gain(int[] columns, double held) {
        if (Arrays.stream(columns).noneMatch(each -> each == column)) {
            return 0;
        }
        double best = held;
        for (int way = -1; way <= 1 && best == held; way += 2) {
            for (int node = STEPS + way; node >= 0 && node < bases.size(); node += way) {
                QuadraticModel model = bases.get(node).first(bases.get(node).size());
                if (model.add(columns) < columns.length || model.logEvidence() <= best) {
                    break;
                }
                best = model.logEvidence();
            }
        }
        return best - held;
    }
}
