package occam.core.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ForwardSelectionTest {
    @Test
    void aBlocksGainIsWhatAddingItsColumnsExplains() {
        SplittableRandom random = new SplittableRandom(1);
        double[][] x = Dense.tabulate(6, 40, (j, i) -> random.nextGaussian() + i / 10.0);
        x[4] = Dense.minus(x[2], x[3]);
        Matrix.Entries product = (a, b) -> Vector.dot(x[a], x[b], 40);
        ForwardSelection fit = new ForwardSelection(
                Dense.tabulate(6, j -> product.get(j, j)), j -> Dense.tabulate(6, k -> product.get(j, k)));
        fit.add(0);
        int[] block = {0, 1, 2, 3, 4};
        double before = fit.residual();
        double promised = fit.gain(block, product);
        Arrays.stream(block).forEach(fit::add);

        assertThat(promised).isCloseTo(1 - fit.residual() / before, within(1e-12));
    }
}
