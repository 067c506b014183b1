package occam.core.glm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import org.junit.jupiter.api.Test;

class CumulativeLogitTest {
    /** A search for the cuts' stretch tries such values, and must be able to come back. */
    @Test
    void aClassThatIsAllButRuledOutHasAFiniteLogLikelihood() {
        Dataset rows = Dataset.of(new double[][] {{0}, {1}}, new double[] {2, 0});
        RowBlock block = RowBlock.of(
                        rows,
                        CrossProducts.of(rows, Execution.SERIAL),
                        new Response(Family.ORDINAL, List.of("a", "b", "c"), List.of()),
                        null)
                .get(0);

        double value = new CumulativeLogit(Vector.of(0, 1000), 0, false)
                .weigh(block, new double[][] {{100, 2000}}, new double[1][2]);

        assertThat(value).isCloseTo(-900 - 2000, within(1e-9));
    }
}
