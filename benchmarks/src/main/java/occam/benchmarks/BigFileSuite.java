package occam.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.SplittableRandom;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;
import occam.core.Execution;

/** {@code select} on CSV files far larger than its heap, as a whole process. It needs 10 GB of temporary space. */
public final class BigFileSuite implements Suite {
    private static final int FEATURES = 100;
    private static final int TRUE_FEATURES = 10;
    private static final int BLOCK_ROWS = 1000;
    static final int MILLION = 1_000_000;

    @Override
    public void run(Bench bench) throws IOException {
        Path file = bench.scratch("big.csv");

        write(file, 0, MILLION, StringBuilder::append);
        againstPandas(bench, file, "full precision");

        write(file, 0, MILLION, BigFileSuite::sixDecimals);
        Run small = againstPandas(bench, file, "six decimals");

        write(file, MILLION, 10 * MILLION, BigFileSuite::sixDecimals);
        Run large = select(bench, file, 1, 10 * MILLION);
        String name = "10,000,000 × 100, six decimals: ";
        bench.times(name + "time", large.seconds(), "1,000,000 rows", small.seconds(), Goal.atMost(11));
        bench.memory(
                name + "peak memory",
                large.peakMegabytes(),
                "1,000,000 rows",
                small.peakMegabytes(),
                Goal.atMost(1.25));
        bench.remark("Whole processes with default options, Occam's in a 256 MB heap; memory is the resident size."
                + " The features are standard normal, and ten of them have weight 1 against unit noise.");
    }

    private static Run againstPandas(Bench bench, Path file, String digits) {
        Run occam = select(bench, file, 2, MILLION);
        String name = "1,000,000 × 100, " + digits;
        bench.python("read_and_ridge.py", "pandas", "sklearn").ifPresent(python -> {
            Run peer = python.run(file);
            requireWeight(occam, peer.number("x1"), 1e-4); // a tenth of the weight's standard error
            String peerName = "`read_csv` and BayesianRidge";
            bench.speedUp(name + ": time", occam.seconds(), peerName, peer.seconds(), Goal.atLeast(3));
            bench.memory(name + ": peak memory", occam.peakMegabytes(), peerName, peer.peakMegabytes(), Goal.NONE);
        });
        return occam;
    }

    static void requireWeight(Run select, double expected, double tolerance) {
        double gap = select.number("coefMean/x1") - expected;
        if (!(Math.abs(gap) < tolerance)) {
            throw new IllegalStateException("The first weight is off by " + gap + ".");
        }
    }

    static Run select(Bench bench, Path file, int repeats, int rows) {
        Run run = bench.occam("-Xmx256m").best(repeats, "select", file, "--target", "y", "--json");
        if (run.number("rows") != rows || run.json().required("selected").size() != TRUE_FEATURES) {
            throw new IllegalStateException("Rows or true features were missed:\n" + run.output());
        }
        return run;
    }

    /** Adds the rows [from, to) to a file, which row 0 starts afresh. */
    static void write(Path file, int from, int to, ObjDoubleConsumer<StringBuilder> format) throws IOException {
        if (from == 0) {
            Files.writeString(
                    file,
                    IntStream.rangeClosed(1, FEATURES)
                            .mapToObj(j -> "x" + j)
                            .collect(Collectors.joining(",", "", ",y\n")));
        }
        try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
            Execution.DEFAULTS.forEach((to - from) / BLOCK_ROWS, b -> block(from / BLOCK_ROWS + b, format), bytes -> {
                try {
                    out.write(bytes);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }

    private static byte[] block(int seed, ObjDoubleConsumer<StringBuilder> format) {
        SplittableRandom random = new SplittableRandom(seed);
        StringBuilder text = new StringBuilder(BLOCK_ROWS * FEATURES * 10);
        for (int i = 0; i < BLOCK_ROWS; i++) {
            double y = random.nextGaussian();
            for (int j = 0; j < FEATURES; j++) {
                double x = random.nextGaussian();
                y += j < TRUE_FEATURES ? x : 0;
                format.accept(text, x);
                text.append(',');
            }
            format.accept(text, y);
            text.append('\n');
        }
        return text.toString().getBytes(StandardCharsets.ISO_8859_1);
    }

    /** As {@code %.6f}, which would take a quarter of an hour for these files. */
    static void sixDecimals(StringBuilder text, double value) {
        long millionths = Math.round(Math.abs(value) * MILLION);
        int point =
                text.append(value < 0 ? "-" : "").append(millionths / MILLION).length();
        text.append(MILLION + millionths % MILLION).setCharAt(point, '.');
    }
}
