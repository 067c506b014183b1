package occam.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.Suite;

/** {@code select} with no options on wide and sparse tables, beside SuSiE and abess. Ten features matter in each. */
public final class SparseSuite implements Suite {
    private static final int TRUE = 10;

    @Override
    public void run(Bench bench) throws IOException {
        Optional<Command> susie = bench.r("susie.R", "susieR", "data.table", "jsonlite");
        Optional<Command> abess = bench.python("abess_fit.py", "abess", "pandas");
        for (boolean yesNo : new boolean[] {false, true}) {
            int columns = yesNo ? 5000 : 10_000;
            Path wide = wide(bench, columns, yesNo);
            double own = time(
                    bench,
                    susie,
                    String.format(Locale.ROOT, "Correlated columns, 500 × %,d", columns),
                    wide,
                    yesNo,
                    0.5);
            abess.ifPresent(peer -> bench.times(
                    "… against abess", own, "abess", peer.best(2, wide).seconds(), Goal.atMost(1)));
            double small = time(
                    bench, susie, "Words, 20,000 × 20,000", words(bench, 20_000, yesNo), yesNo, yesNo ? 0.5 : 0.25);
            bench.times(
                    "… with ten times the rows",
                    select(bench, words(bench, 200_000, yesNo)).seconds(),
                    "a tenth",
                    small,
                    Goal.atMost(10));
        }
    }

    private static double time(
            Bench bench, Optional<Command> susie, String name, Path file, boolean yesNo, double goal) {
        Run own = select(bench, file);
        susie.ifPresent(peer -> bench.times(
                name + (yesNo ? ", yes/no" : "") + ": "
                        + own.json().get("selected").size() + " kept",
                own.seconds(),
                "SuSiE",
                peer.run(file).seconds(),
                Goal.atMost(goal)));
        return own.seconds();
    }

    private static Run select(Bench bench, Path file) {
        return bench.occam("-Xmx512m").best(2, "select", file, "--target", "y", "--json");
    }

    private static String target(double signal, boolean yesNo, Random random) {
        return yesNo
                ? (random.nextDouble() * (1 + Math.exp(-signal)) < 1 ? "1" : "0")
                : String.valueOf((float) (signal + random.nextGaussian()));
    }

    /** Each column is correlated by ½ with the one before it. */
    private static Path wide(Bench bench, int columns, boolean yesNo) throws IOException {
        Random random = new Random(1);
        List<String> lines = new ArrayList<>();
        lines.add(IntStream.rangeClosed(1, columns).mapToObj(j -> "x" + j + ",").collect(Collectors.joining()) + "y");
        for (int i = 0; i < 500; i++) {
            StringBuilder line = new StringBuilder();
            double x = 0;
            double signal = 0;
            for (int j = 1; j <= columns; j++) {
                x = 0.5 * x + 0.866 * random.nextGaussian();
                signal += j % (columns / TRUE) == 0 ? 0.9 * x : 0;
                line.append(Math.rint(1000 * x) / 1000).append(',');
            }
            lines.add(line + target(signal, yesNo, random));
        }
        return Files.write(bench.scratch("wide.csv"), lines);
    }

    /** Each row has about 40 of 20,000 words, by Zipf's law. */
    private static Path words(Bench bench, int rows, boolean yesNo) throws IOException {
        Random random = new Random(2);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < rows; i++) {
            int[] words = random.doubles(50)
                    .mapToInt(u -> (int) Math.pow(20_001, u))
                    .distinct()
                    .sorted()
                    .toArray();
            double signal = Arrays.stream(words)
                    .filter(j -> j % 20 == 0 && j <= 20 * TRUE)
                    .map(j -> j % 40 == 0 ? 1 : -1)
                    .sum();
            lines.add(target(signal, yesNo, random)
                    + Arrays.stream(words).mapToObj(j -> " " + j + ":1").collect(Collectors.joining()));
        }
        return Files.write(bench.scratch("words.libsvm"), lines);
    }
}
