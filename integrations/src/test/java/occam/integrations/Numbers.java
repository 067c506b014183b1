package occam.integrations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.encoding.Encoding;
import occam.core.encoding.EncodingOptions;
import occam.core.fit.Noise;
import occam.core.stats.Statistics;
import occam.core.table.MemoryTable;
import occam.datasets.Datasets;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;

/** Rows to hand to a framework, and what the plain API makes of them. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Numbers(List<String> names, double[][] x, double[] y, double[] weights) {
    /** Returns the bundled diabetes data. */
    public static Numbers diabetes() {
        Dataset data = Encoding.learn(
                        Datasets.load("diabetes"),
                        "target",
                        List.of(),
                        true,
                        EncodingOptions.DEFAULTS,
                        Execution.SERIAL)
                .load(Execution.SERIAL);
        return unweighted(
                data.layout().columns(),
                IntStream.range(0, data.size()).mapToObj(data::features).toArray(double[][]::new),
                data.target());
    }

    /**
     * Returns rows in which a cell is non-zero with this chance, but for a first column near 10⁹. The target depends on
     * the first three columns, and the names sort in column order.
     */
    public static Numbers sparse(int rows, int width, double density, long seed) {
        Random random = new Random(seed);
        double[][] x = new double[rows][width];
        double[] y = new double[rows];
        for (int i = 0; i < rows; i++) {
            Arrays.setAll(x[i], j -> random.nextDouble() < density ? 2 + random.nextGaussian() : 0);
            x[i][0] = 1e9 + random.nextInt(5);
            y[i] = (x[i][0] - 1e9) + 3 * x[i][1] - 2 * x[i][2] + random.nextGaussian();
        }
        return unweighted(IntStream.range(0, width).mapToObj("f%05d"::formatted).toList(), x, y);
    }

    private static Numbers unweighted(List<String> names, double[][] x, double[] y) {
        return new Numbers(names, x, y, Arrays.stream(y).map(any -> 1).toArray());
    }

    /** Returns a copy with weights that a float holds exactly, some of them 0. */
    public Numbers weighted() {
        return new Numbers(
                names,
                x,
                y,
                IntStream.range(0, y.length).mapToDouble(i -> i % 7 * 0.25).toArray());
    }

    /** Returns a copy whose target is cut into so many classes of equal size, coded from 0. */
    public Numbers classes(int count) {
        return new Numbers(
                names,
                x,
                Arrays.stream(y)
                        .map(value -> Math.floor((double) count
                                * (double) Arrays.stream(y)
                                        .filter(other -> other < value)
                                        .count()
                                / y.length))
                        .toArray(),
                weights);
    }

    /** Returns a copy whose columns stand in the order of their names, as Tribuo has them. The forecast's last digits follow the order. */
    public Numbers byName() {
        List<String> sorted = names.stream().sorted().toList();
        return new Numbers(
                sorted,
                Arrays.stream(x)
                        .map(row -> sorted.stream()
                                .mapToDouble(name -> row[names.indexOf(name)])
                                .toArray())
                        .toArray(double[][]::new),
                y,
                weights);
    }

    /** Returns the rows from one up to another. */
    public Numbers rows(int from, int to) {
        return new Numbers(
                names,
                Arrays.copyOfRange(x, from, to),
                Arrays.copyOfRange(y, from, to),
                Arrays.copyOfRange(weights, from, to));
    }

    /** Returns the rows as a table. */
    public Problem problem() {
        MemoryTable.Builder table = MemoryTable.builder();
        for (int j = 0; j < names.size(); j++) {
            int column = j;
            table.numbers(
                    names.get(j),
                    Arrays.stream(x).mapToDouble(row -> row[column]).toArray());
        }
        table.numbers("y", y);
        return Problem.of((isWeighted() ? table.numbers("w", weights) : table).build(), "y");
    }

    /** Selects with the plain API. */
    public Selection select(SelectOptions options) {
        return Occam.select(problem(), isWeighted() ? options.withNoise(Noise.weights("w")) : options);
    }

    /** Selects with the plain API's defaults. */
    public Selection select() {
        return select(SelectOptions.DEFAULTS);
    }

    private boolean isWeighted() {
        return Arrays.stream(weights).anyMatch(weight -> weight != 1);
    }

    /** Requires the probabilities that the plain API found, which differ only by the order of sums. */
    public static void assertSameProbabilities(Map<String, Double> actual, Selection plain) {
        assertThat(actual).containsOnlyKeys(plain.inclusion().keySet());
        plain.inclusion()
                .forEach((name, expected) ->
                        assertThat(actual.get(name)).as(name).isCloseTo(expected, within(1e-9)));
    }

    /** Returns the plain API's model from the sums alone, which have no range and no law of the errors. */
    public Model modelOfSums() {
        return Occam.select(
                        Statistics.of(Layout.numeric("y", names), x, y, Execution.SERIAL),
                        SelectOptions.DEFAULTS,
                        Execution.SERIAL)
                .model();
    }
}
