package occam.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;

/** {@code select} on a million rows as Parquet, against the same rows as CSV. It needs 2 GB of temporary space. */
public final class ParquetSuite implements Suite {
    @Override
    public void run(Bench bench) throws IOException {
        Optional<Command> convert = bench.python("to_parquet.py", "pyarrow");
        if (convert.isEmpty()) {
            return;
        }
        Path csv = bench.scratch("big.csv");
        Path parquet = bench.scratch("big.parquet");
        BigFileSuite.write(csv, 0, BigFileSuite.MILLION, BigFileSuite::sixDecimals);
        Run text = BigFileSuite.select(bench, csv, 2, BigFileSuite.MILLION);
        for (String codec : List.of("snappy", "zstd")) {
            convert.get().run(csv, parquet, codec);
            Run run = BigFileSuite.select(bench, parquet, 2, BigFileSuite.MILLION);
            // The batches differ, and so the order of the sums.
            BigFileSuite.requireWeight(run, text.number("coefMean/x1"), 1e-12);
            bench.times("1,000,000 × 100, " + codec, run.seconds(), "CSV", text.seconds(), Goal.atMost(1));
        }
        bench.remark(
                "Whole processes in a 256 MB heap. PyArrow wrote the file with its defaults, as one row group. The CSV has six decimals.");
    }
}
