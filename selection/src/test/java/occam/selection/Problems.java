package occam.selection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.stats.CrossProducts;
import occam.core.stats.Statistics;
import occam.datasets.Datasets;

/** Data and short cuts for the tests. */
public final class Problems {
    private Problems() {}

    /** Returns the first features of a bundled data set that has only numbers. */
    public static Statistics bundled(String name, int features) {
        List<String> lines = new String(Datasets.named(name).csv(), StandardCharsets.UTF_8)
                .lines()
                .toList();
        List<String> names =
                new ArrayList<>(List.of(lines.get(0).replace("\"", "").split(",")));
        int target = names.indexOf(Datasets.target(name));
        names.remove(target);
        double[][] x = new double[lines.size() - 1][features];
        double[] y = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            String[] cells = lines.get(i + 1).split(",", -1);
            y[i] = Double.parseDouble(cells[target]);
            Arrays.setAll(x[i], j -> Double.parseDouble(cells[j < target ? j : j + 1]));
        }
        return Statistics.of(Layout.numeric("y", names.subList(0, features)), x, y, Execution.SERIAL);
    }

    static JsonNode reference(String name) {
        try {
            return new ObjectMapper().readTree(Problems.class.getResource(name + ".json"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static double[][] gaussian(int rows, int columns, Random random) {
        double[][] x = new double[rows][columns];
        for (double[] row : x) {
            Arrays.setAll(row, j -> random.nextGaussian());
        }
        return x;
    }

    public static double[] target(double[][] x, ToDoubleFunction<double[]> formula) {
        return Arrays.stream(x).mapToDouble(formula).toArray();
    }

    static List<String> names(int... numbers) {
        return IntStream.of(numbers).mapToObj(j -> "x" + j).toList();
    }

    public static ModelAverage select(double[][] x, double[] y, SelectOptions options) {
        return select(Dataset.of(x, y), options);
    }

    public static ModelAverage select(Dataset data, SelectOptions options) {
        return select(CrossProducts.of(data, Execution.SERIAL), options);
    }

    public static ModelAverage select(CrossProducts products, SelectOptions options) {
        return Subsets.search(products, options, Execution.SERIAL);
    }
}
