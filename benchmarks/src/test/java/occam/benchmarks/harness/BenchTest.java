package occam.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import org.junit.jupiter.api.Test;

class BenchTest {
    /** Prints its argument as JSON, after a line of chatter. */
    public static final class Child {
        public static void main(String[] args) {
            System.out.println("starting\n{\"value\": " + args[0] + "}");
        }
    }

    @Test
    void aChildReportsItsResultOrItsError() throws IOException {
        try (Bench bench = new Bench(Path.of(".."))) {
            Command child = bench.java(Child.class, "-Xmx32m");

            assertThat(child.run(2.5).number("value")).isEqualTo(2.5);
            assertThatThrownBy(child::run).hasMessageContaining("ArrayIndexOutOfBoundsException");
        }
    }

    @Test
    void theTableJudgesEachRowAndNamesMissingPeers() throws IOException {
        try (Bench bench = new Bench(Path.of(".."))) {
            bench.speedUp("search", 0.25, "BAS", 300.1, Goal.atLeast(1000));
            bench.ratio("heap", Quantity.megabytes(30), "small", Quantity.megabytes(20), Goal.atMost(1.2));

            assertThat(bench.python("none.py", "no_such_module")).isEmpty();
            assertThat(bench.markdown("demo"))
                    .contains("| search | 0.25 s | BAS: 300 s | 1,200× the speed | ≥ 1,000 | yes |")
                    .contains("| heap | 30 MB | small: 20 MB | 1.5× | ≤ 1.2 | **no** |")
                    .contains("Skipped `none.py`");
        }
    }

    @Test
    void scratchFilesLastUntilTheSuiteEnds() throws IOException {
        Path file;
        try (Bench bench = new Bench(Path.of(".."))) {
            Dataset data = Dataset.of(Layout.numbered(1), new double[][] {{0.1}, {2}}, new double[] {3, 4});
            file = PeerInput.write(data, bench.scratch("data.csv"));

            assertThat(Files.readAllLines(file)).containsExactly("x1,y", "0.1,3.0", "2.0,4.0");
        }
        assertThat(file.getParent()).doesNotExist();
    }
}
