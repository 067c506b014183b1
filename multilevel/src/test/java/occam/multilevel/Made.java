package occam.multilevel;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.Encoding;
import occam.core.encoding.EncodingOptions;
import occam.core.predict.NewRow;
import occam.datasets.Datasets;
import occam.multilevel.fit.Multilevel;
import occam.multilevel.search.PartitionTask;

/** Made-up and bundled data, and short ways to partition them. */
public final class Made {
    public static final PartitionOptions ROWS = PartitionOptions.DEFAULTS;
    public static final PartitionOptions ORDER = ROWS.withBy(PartitionBy.order("key"));
    static final PartitionOptions GROUPS = ROWS.withBy(PartitionBy.groups("key"));
    static final PartitionOptions TREE = ROWS.withBy(PartitionBy.TREE);

    /** Gives a row's target from its number and its features. */
    public interface Target {
        double of(int row, double[] x);
    }

    private Made() {}

    /** Returns rows of standard normal features. */
    public static Dataset rows(int count, int features, Dice dice, Target target) {
        double[][] x = new double[count][];
        Arrays.setAll(x, row -> dice.normals(features));
        double[] y = new double[count];
        Arrays.setAll(y, row -> target.of(row, x[row]));
        return Dataset.of(Layout.numbered(features), x, y);
    }

    /** Returns rows that each follow the line that {@code regime} names, with standard normal weights. */
    public static Dataset planted(int count, int features, Dice dice, double noise, Target regime) {
        double[][] lines = new double[16][];
        Arrays.setAll(lines, k -> dice.normals(features + 1));
        return rows(count, features, dice, (row, x) -> line(lines[(int) regime.of(row, x)], x) + noise * dice.normal());
    }

    /** Returns the weights' line at x; the intercept comes first. */
    static double line(double[] weights, double[] x) {
        return weights[0]
                + IntStream.range(0, x.length)
                        .mapToDouble(j -> weights[j + 1] * x[j])
                        .sum();
    }

    /** Adds the column "key", to order or group the rows by. */
    public static Dataset keyed(Dataset data, IntToDoubleFunction key) {
        Layout layout = data.layout();
        return Dataset.of(
                new Layout(layout.target(), layout.terms(), List.of(Role.number("key"))),
                IntStream.range(0, data.size()).mapToObj(data::features).toArray(double[][]::new),
                data.target(),
                IntStream.range(0, data.size()).mapToDouble(key).toArray());
    }

    static Dataset bundled(String name, String target, PartitionOptions options, String... features) {
        EncodingOptions encoding = EncodingOptions.DEFAULTS.withFeatures(List.of(features));
        return Encoding.learn(Datasets.load(name), target, options.roles(), true, encoding, Execution.SERIAL)
                .load(Execution.SERIAL);
    }

    static NewRow newRow(Dataset data, int row) {
        double[] roles = data.layout().roles().stream()
                .mapToDouble(role -> data.role(role.column())[row])
                .toArray();
        return new NewRow(data.features(row), roles, 0);
    }

    public static MultilevelFit fit(Dataset data, PartitionOptions options) {
        return Multilevel.fit(data, options, Execution.SERIAL);
    }

    public static PartitionTask task(Dataset data, PartitionOptions options) {
        return PartitionTask.of(data, options, Execution.SERIAL);
    }

    /** Returns, for each row, the first row in its block, which does not depend on how the blocks are numbered. */
    static List<Integer> together(Partition partition) {
        List<Integer> labels = Arrays.stream(partition.assignment()).boxed().toList();
        return labels.stream().map(labels::indexOf).toList();
    }

    /** Returns the share of the seeds 1 … count for which something holds. */
    static double shareOfSeeds(int count, LongPredicate holds) {
        return (double) LongStream.rangeClosed(1, count).filter(holds).count() / count;
    }
}
