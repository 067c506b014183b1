package occam.datasets.synthetic;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.linalg.Vector;
import occam.core.table.MemoryTable;
import occam.core.table.Table;

/**
 * Generated rows and the truth behind them. The target is named {@code y}.
 *
 * @param data the rows, encoded; a {@code group}, {@code time} or {@code test} column is a role
 * @param truth how they were made
 */
public record Sample(Dataset data, Truth truth) {
    static Sample of(double[][] x, double[] y, double[] weights, double noiseSd) {
        return of(Layout.numbered(x.length), x, y, List.of(new Truth.Line(0, Vector.of(weights))), List.of(), noiseSd);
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

    /** Adds a role after any others. */
    Sample withRole(Role role, double[] values) {
        return new Sample(data.withRole(role, values), truth);
    }

    /** Returns the true features' weights by name. Those of several regimes are averaged, as one line would be. */
    public Map<String, Double> coefficients() {
        Map<String, Double> weights = new LinkedHashMap<>();
        List<String> names = data.layout().columns();
        for (int j = 0; j < names.size(); j++) {
            for (Truth.Line line : truth.lines()) {
                weights.merge(
                        names.get(j), line.weights().get(j) / truth.lines().size(), Double::sum);
            }
        }
        weights.values().removeIf(weight -> weight == 0);
        return weights;
    }

    /** Returns the features row by row, in new arrays. */
    public double[][] rows() {
        return IntStream.range(0, data.size()).mapToObj(data::features).toArray(double[][]::new);
    }

    /** Returns the same rows as a table: the features, the target, then any roles. */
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
                Stream<String> labels =
                        Arrays.stream(values).mapToObj(code -> role.levels().get((int) code));
                table.labels(role.column(), labels.toArray(String[]::new));
            } else {
                table.numbers(role.column(), values);
            }
        }
        return table.build();
    }
}
