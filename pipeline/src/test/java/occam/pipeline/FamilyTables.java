package occam.pipeline;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.family.Family;
import occam.core.table.Table;
import occam.datasets.Tables;

/** Seeded tables for the families' tests. */
final class FamilyTables {
    private FamilyTables() {}

    static Path resource(String name) {
        return Path.of("src/test/resources/occam/pipeline", name);
    }

    /** Returns rows of standard normal features, each correlated with the one before it. */
    static double[][] features(Random random, int rows, int columns, double correlation) {
        double[][] x = new double[rows][columns];
        for (double[] row : x) {
            for (int j = 0; j < columns; j++) {
                row[j] = j == 0
                        ? random.nextGaussian()
                        : correlation * row[j - 1] + Math.sqrt(1 - correlation * correlation) * random.nextGaussian();
            }
        }
        return x;
    }

    static double[] targets(double[][] x, ToDoubleFunction<double[]> draw) {
        return Arrays.stream(x).mapToDouble(draw).toArray();
    }

    static double event(Random random, double logOdds) {
        return random.nextDouble() * (1 + Math.exp(-logOdds)) < 1 ? 1 : 0;
    }

    static double poisson(Random random, double mean) {
        int count = 0;
        for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
            count++;
        }
        return count;
    }

    /** Draws a target of a family, with three classes or overdispersed counts where it has them. */
    static double draw(Random random, Family family, double link) {
        return switch (family) {
            case BINOMIAL -> event(random, link);
            case MULTINOMIAL, ORDINAL -> event(random, link) + event(random, link);
            case SUCCESSES, BETA_BINOMIAL -> event(random, link) + event(random, link) + event(random, link);
            case POISSON -> poisson(random, Math.exp(1 + link / 2));
            default -> poisson(random, Math.exp(1 + link / 2) * random.nextExponential());
        };
    }

    /** Writes a header and rows, and reads them as a user's file is. */
    static Table csv(Path folder, String header, int rows, IntFunction<String> row) {
        try {
            Path file = Files.createTempFile(folder, "table", ".csv");
            Files.writeString(
                    file,
                    IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
            return Tables.read(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
