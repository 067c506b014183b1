package occam.selection.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.Random;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.linalg.Dense;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScanTest {
    private static final int WIDTH = 60;
    private static final int BATCH = 1000;

    /** Forty batches are too many to hold, which shows only after most of them have passed. */
    @ParameterizedTest
    @ValueSource(ints = {4, 40})
    void aTableInBatchesHasTheExtremesAndCellsThatItHasWhole(int batches) {
        Random random = new Random(batches);
        double[][] x = Dense.tabulate(
                batches * BATCH, WIDTH, (i, j) -> i == j * batches * BATCH / WIDTH ? -999 : random.nextGaussian());
        Dataset all = Dataset.of(x, random.doubles(x.length).toArray());
        Design passing = Design.ofBatches(all.layout(), batches, b -> all.where(row -> row / BATCH == b));
        Scan whole = Scan.of(all, Optional.empty(), Execution.SERIAL);

        Scan read = new Scan(passing, whole.meaning(), Execution.DEFAULTS.withThreads(3));

        assertThat(read.isWhole()).isEqualTo(batches == 4);
        assertThat(read.tails.get().fences(x.length, all, false))
                .hasSize(WIDTH)
                .isEqualTo(whole.tails.get().fences(x.length, all, false));
        assertThat(read.hashes.get().size).isEqualTo(x.length);
    }
}
