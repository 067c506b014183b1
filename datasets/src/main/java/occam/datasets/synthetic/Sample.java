package occam.datasets.synthetic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.linalg.Vector;
import occam.core.table.MemoryTable;
import occam.core.table.Table;

/**
 * Generated rows and the truth behind them. The target is named {@code y}.
 *
 * @param data the rows, encoded; a {@code group} or {@code time} column is a role
 * @param truth how they were made
 */
public record Sample(Dataset data, Truth truth) {
    static Sample of(Layout layout, double[][] x, double[] y, double[] weights, double noiseSd) {
        return of(layout, x, y, List.of(new Truth.Line(0, Vector.of(weights))), List.of(), noiseSd);
    }

    static Sample of(
            Layout layout, double[][] x, double[] y, List<Truth.Line> lines, List<Integer> regimes, double noiseSd) {
        List<String> features = IntStream.range(0, x.length)
                .filter(j -> lines.stream().anyMatch(line -> line.weights().get(j) != 0))
                .mapToObj(layout.columns()::get)
                .toList();
        double[][] columns = Arrays.copyOf(x, x.length + 1);
        columns[x.length] = y;
        Dataset data =
                Dataset.wrap(layout, columns, LongStream.range(0, y.length).toArray());
        return new Sample(data, new Truth(features, lines, regimes, noiseSd));
    }

    /** Adds the one role that a sample may have. */
    Sample withRole(Role role, double[] values) {
        Layout layout = data.layout();
        List<double[]> columns = new ArrayList<>();
        IntStream.rangeClosed(0, layout.width()).forEach(j -> columns.add(data.column(j)));
        columns.add(values);
        return new Sample(
                Dataset.wrap(
                        new Layout(layout.target(), layout.terms(), List.of(role)),
                        columns.toArray(double[][]::new),
                        LongStream.range(0, data.size()).toArray()),
                truth);
    }

    /** Returns the features row by row, in new arrays. */
    public double[][] rows() {
        return IntStream.range(0, data.size()).mapToObj(data::features).toArray(double[][]::new);
    }

    /** Returns the same rows as a table: the features, the target, then any {@code group} or {@code time}. */
    public Table table() {
        Layout layout = data.layout();
        MemoryTable.Builder table = MemoryTable.builder();
        for (int j = 0; j < layout.width(); j++) {
            table.numbers(layout.columns().get(j), data.column(j));
        }
        table.numbers(layout.target(), data.target());
        for (Role role : layout.roles()) {
            double[] values = data.role(role.column());
            if (role.kind() == Role.Kind.LABEL) {
                table.labels(
                        role.column(),
                        Arrays.stream(values)
                                .mapToObj(code -> role.levels().get((int) code))
                                .toArray(String[]::new));
            } else {
                table.numbers(role.column(), values);
            }
        }
        return table.build();
    }
}
