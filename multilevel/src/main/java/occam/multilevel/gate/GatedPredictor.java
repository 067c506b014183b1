package occam.multilevel.gate;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.Mixture;

/**
 * The mixture of the blocks' forecasts, p(y | x) = Σ Pr(block k | x) pₖ(y | x).
 *
 * @param gate gives each block's probability
 * @param blocks each block's regression
 */
@Saved("blocks")
public record GatedPredictor(Gate gate, List<Predictor> blocks) implements Predictor {
    /** Checks that there is one regression for each of the gate's blocks. */
    public GatedPredictor {
        blocks = List.copyOf(blocks);
        if (blocks.size() != gate.blockCount()) {
            throw new InvalidInputException(
                    "The gate has %d blocks but there are %d regressions.", gate.blockCount(), blocks.size());
        }
    }

    @Override
    public Set<Integer> usedColumns() {
        Set<Integer> columns = new TreeSet<>(gate.usedColumns());
        blocks.forEach(block -> columns.addAll(block.usedColumns()));
        return columns;
    }

    @Override
    public Set<Integer> requiredRoles() {
        return gate.requiredRoles();
    }

    @Override
    public Distribution predict(NewRow row) {
        Vector probabilities = gate.probabilities(row);
        int[] possible = IntStream.range(0, blocks.size())
                .filter(k -> probabilities.get(k) > 0)
                .toArray();
        List<Distribution> forecasts =
                IntStream.of(possible).mapToObj(k -> blocks.get(k).predict(row)).toList();
        return possible.length == 1
                ? forecasts.get(0)
                : Mixture.of(Vector.tabulate(possible.length, i -> probabilities.get(possible[i])), forecasts);
    }
}
