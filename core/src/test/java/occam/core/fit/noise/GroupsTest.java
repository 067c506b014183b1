package occam.core.fit.noise;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import org.junit.jupiter.api.Test;

class GroupsTest {
    /** Scales, curves and variances are screened by bins, so an answer would otherwise change with the rows' order. */
    @Test
    void aRowsBinIsItsEighthOfTheRanksInAnyOrder() {
        int[] ranks = new Random(1).ints(0, 800).distinct().limit(800).toArray();

        assertThat(Groups.binned(Dense.tabulate(800, i -> Math.exp(ranks[i] / 20.0))).ofRow)
                .containsExactly(IntStream.of(ranks).map(rank -> rank / 100).toArray());
    }
}
