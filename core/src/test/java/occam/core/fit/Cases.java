package occam.core.fit;

import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;

/** Seeded rows with a column for every form of the noise, and noise drawn from one of those forms. */
final class Cases {
    static final List<Role> ROLES = List.of(
            Role.number("w"),
            Role.label("group"),
            Role.label("cluster"),
            Role.number("east"),
            Role.number("north"),
            Role.number("time"));

    /** The forms of A that one fit can have. */
    static final Set<WeightPrior.Kind> PRIORS = EnumSet.complementOf(EnumSet.of(WeightPrior.Kind.MIXED));

    /** The rows in each batch. */
    static final int BATCH = 30;

    private Cases() {}

    /** Returns features in mixed units of which the first three matter, with the intercept 2. */
    static Dataset draw(int rows, int features, Noise.Kind kind, long seed) {
        Random random = new Random(seed * 7919 + 13);
        double[][] columns = new double[features + 1 + ROLES.size()][];
        double[] common = array(rows, i -> random.nextGaussian());
        for (int j = 0; j < features; j++) {
            int column = j;
            columns[j] = array(
                    rows,
                    i -> unit(column)
                            * (column % 4
                                    + random.nextGaussian()
                                    + 0.4 * common[i]
                                    + (kind == Noise.Kind.BATCHES ? 9 * ((i / BATCH + column) % 3) : 0)));
        }
        columns[features + 1] = array(rows, i -> 0.5 + 3 * random.nextDouble());
        columns[features + 2] = array(rows, i -> i % 3);
        columns[features + 3] = array(rows, i -> random.nextInt(Math.max(2, rows / 6)));
        columns[features + 4] = array(rows, i -> 10 * random.nextDouble());
        columns[features + 5] = array(rows, i -> 10 * random.nextDouble());
        double[] latest = new double[rows + 2];
        columns[features + 6] = array(rows, i -> latest[(int) columns[features + 3][i]] += i % 4 == 0 ? 2 : 1);
        Layout layout = new Layout("y", Layout.numbered(features).terms(), ROLES);
        Dataset data = Dataset.wrap(layout, columns, LongStream.range(0, rows).toArray());
        double[] noise = noise(data, kind, random);
        columns[features] = array(
                rows,
                i -> 2
                        + noise[i]
                        + IntStream.range(0, Math.min(3, features))
                                .mapToDouble(j -> slope(j) * columns[j][i])
                                .sum());
        return data;
    }

    static double slope(int column) {
        return column < 3 ? (column == 1 ? -1 : 1.5) / unit(column) : 0;
    }

    static Noise noise(Noise.Kind kind, int rows) {
        return switch (kind) {
            case SCALAR -> Noise.SCALAR;
            case WEIGHTS -> Noise.weights("w");
            case COUNTS -> Noise.counts("w");
            case KNOWN -> Noise.parse("known:w");
            case GROUPS -> Noise.groups("group");
            case VARIANCE -> Noise.variance("east", "north");
            case ROBUST -> Noise.ROBUST;
            case PANEL -> Noise.panel("cluster", "time");
            case AR1 -> Noise.AR1;
            case NUGGET -> Noise.AR1.and(Noise.NUGGET);
            case LAG2 -> Noise.AR1.and(Noise.LAG2);
            case CLUSTERS -> Noise.clusters("cluster");
            case SEASON -> Noise.season("time", "5");
            case FIELD -> Noise.field("east", "north");
            case BATCHES -> Noise.BATCHES;
            case CELLS -> Noise.cells("cluster", "group");
            case KERNEL -> Noise.kernel("east", "north");
            case MATRIX -> Noise.matrix(banded(rows));
        };
    }

    static WeightPrior prior(WeightPrior.Kind kind, int features) {
        Matrix banded = banded(features);
        return kind == WeightPrior.Kind.MATRIX
                ? WeightPrior.matrix(
                        Matrix.tabulate(features, features, (i, j) -> banded.get(i, j) * unit(i) * unit(j)))
                : WeightPrior.parse(kind.name());
    }

    static Fit fit(Dataset data, FitOptions options) {
        return Fit.of(data, options, Execution.SERIAL);
    }

    static Dataset head(Dataset data, int rows) {
        return data.rows(IntStream.range(0, rows).toArray());
    }

    static NewRow newRow(Dataset data, int row, long position) {
        double[] roles = data.layout().roles().stream()
                .mapToDouble(role -> data.role(role.column())[row])
                .toArray();
        return new NewRow(data.features(row), roles, position);
    }

    /** Returns a copy with one column, counted through the features, the target and the roles, replaced. */
    static Dataset with(Dataset data, int column, IntToDoubleFunction value) {
        double[][] columns = IntStream.rangeClosed(
                        0, data.layout().width() + data.layout().roles().size())
                .mapToObj(j -> j == column ? array(data.size(), value) : data.column(j))
                .toArray(double[][]::new);
        return Dataset.wrap(
                data.layout(), columns, LongStream.range(0, data.size()).toArray());
    }

    static Matrix banded(int size) {
        return Matrix.tabulate(size, size, (i, j) -> i == j ? 2 + i % 3 : Math.abs(i - j) == 1 ? -0.7 : 0);
    }

    static double[] array(int size, IntToDoubleFunction value) {
        return Vector.tabulate(size, value).toArray();
    }

    private static double unit(int column) {
        return Math.pow(10, column % 3 - 1);
    }

    private static double[] noise(Dataset data, Noise.Kind kind, Random random) {
        int rows = data.size();
        double[] e = array(rows, i -> random.nextGaussian());
        double[] shared = array(rows, i -> random.nextGaussian());
        return switch (kind) {
            case SCALAR, MATRIX -> e;
            case WEIGHTS, COUNTS -> array(rows, i -> e[i] / Math.sqrt(data.role("w")[i]));
            case KNOWN -> array(rows, i -> e[i] * Math.sqrt(data.role("w")[i]));
            case GROUPS -> array(rows, i -> e[i] * Math.pow(2, data.role("group")[i] - 1));
            case VARIANCE -> array(rows, i -> e[i] * Math.exp(0.2 * (data.role("east")[i] - 5)));
            case ROBUST ->
                array(rows, i -> e[i] / Math.sqrt(-Math.log(random.nextDouble() * random.nextDouble()) / 2)); // t₄
            case AR1, NUGGET -> {
                for (int i = 1; i < rows; i++) {
                    e[i] = 0.6 * e[i - 1] + 0.8 * e[i];
                }
                yield kind == Noise.Kind.AR1 ? e : array(rows, i -> e[i] + 0.5 * shared[i]);
            }
            case LAG2 -> {
                for (int i = 2; i < rows; i++) {
                    e[i] += 1.1 * e[i - 1] - 0.6 * e[i - 2];
                }
                yield e;
            }
            case BATCHES -> array(rows, i -> 0.7 * e[i] + 2 * shared[i / BATCH]);
            case SEASON -> array(rows, i -> e[i] + Math.sin(2 * Math.PI * data.role("time")[i] / 5));
            case CLUSTERS, PANEL, CELLS -> array(rows, i -> 0.7 * e[i] + 0.7 * shared[(int) data.role("cluster")[i]]);
            case KERNEL, FIELD ->
                array(rows, i -> 0.5 * e[i] + Math.sin(data.role("east")[i]) + Math.cos(data.role("north")[i]));
        };
    }
}
