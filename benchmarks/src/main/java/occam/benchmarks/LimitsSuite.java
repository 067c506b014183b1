package occam.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Suite;

/** How soon a file far past one of the limits is refused, in a heap much smaller than the file. */
public final class LimitsSuite implements Suite {
    private static final int PIECES = 200;
    private static final int PIECE_BYTES = 1_000_000;

    @Override
    public void run(Bench bench) throws IOException {
        Path plain = bench.scratch("table.csv");
        Path packed = bench.scratch("table.csv.gz");
        String names = "x,".repeat(PIECE_BYTES / 2);
        String letters = "a".repeat(PIECE_BYTES);
        String rows = "1,2\n".repeat(PIECE_BYTES / 4);
        String filler = "1".repeat(PIECE_BYTES / 1000);
        bench.occam().run("--version"); // builds the command line if need be

        write(Files.newOutputStream(plain), "y,", piece -> names);
        refuse(bench, "100 million columns", "limit of 250,000", plain);

        write(Files.newOutputStream(plain), "x,y\n1,", piece -> letters);
        refuse(bench, "A cell of 200 MB", "limit of 1 MB", plain);

        write(new GZIPOutputStream(Files.newOutputStream(packed)), "x,y\n", piece -> rows);
        refuse(bench, "200 kB that unpack to 200 MB", "500 times its own size", packed);

        write(Files.newOutputStream(plain), "x,y,z\n", piece -> levels(piece, filler));
        refuse(bench, "200,000 levels", "\"x\"", plain, "--features", "x", "--categorical", "x");

        bench.remark("Whole processes in a 64 MB heap, each ending with status 2 and the limit's message.");
    }

    private static String levels(int piece, String filler) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 1000; i++) {
            text.append("level " + (1000 * piece + i) + "," + i + ",a" + filler + "\n");
        }
        return text.toString();
    }

    private static void write(OutputStream file, String start, IntFunction<String> pieces) throws IOException {
        try (file) {
            file.write(start.getBytes(StandardCharsets.UTF_8));
            for (int piece = 0; piece < PIECES; piece++) {
                file.write(pieces.apply(piece).getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private static void refuse(Bench bench, String name, String expected, Path file, String... options) {
        long start = System.nanoTime();
        try {
            bench.occam("-Xmx64m").with("select", file, "--target", "y").run((Object[]) options);
        } catch (Command.Failure refusal) {
            String message = String.valueOf(refusal.getMessage());
            if (!message.contains("status 2") || !message.contains(expected)) {
                throw refusal;
            }
            bench.figure(
                    name + ": refused after", Quantity.seconds((System.nanoTime() - start) * 1e-9), Goal.atMost(5));
            return;
        }
        throw new IllegalStateException(name + " was not refused.");
    }
}
