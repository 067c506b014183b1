package occam.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.linalg.Dense;
import occam.core.stats.Statistics;

/** Builds a table of numbers and categories, with the columns that an encoding would give them. */
public final class MixedTable {
    private final List<Term> terms = new ArrayList<>();
    private final List<double[]> columns = new ArrayList<>();

    public MixedTable number(String name, double[] values) {
        terms.add(Term.numeric(name));
        columns.add(values);
        return this;
    }

    public MixedTable category(String name, int[] codes) {
        int levels = Arrays.stream(codes).max().orElseThrow() + 1;
        terms.add(new Term(
                name,
                IntStream.range(1, levels).mapToObj(level -> name + "=" + level).toList(),
                List.of(),
                levels >= 6,
                levels - 1));
        IntStream.range(1, levels)
                .forEach(level -> columns.add(Arrays.stream(codes)
                        .mapToDouble(code -> code == level ? 1 : 0)
                        .toArray()));
        return this;
    }

    public Layout layout() {
        return new Layout("y", terms, List.of());
    }

    public double[][] rows() {
        return Dense.transpose(columns.toArray(double[][]::new), columns.get(0).length);
    }

    public ModelAverage select(double[] y, SelectOptions options) {
        return Problems.select(Statistics.of(layout(), rows(), y, Execution.SERIAL), options);
    }

    public static double[] normals(Random random, int count) {
        return DoubleStream.generate(random::nextGaussian).limit(count).toArray();
    }

    /** Returns codes in which every level occurs. */
    public static int[] codes(Random random, int rows, int levels) {
        return IntStream.range(0, rows)
                .map(i -> i < levels ? i : random.nextInt(levels))
                .toArray();
    }

    public static double[] byRow(int rows, IntToDoubleFunction value) {
        return IntStream.range(0, rows).mapToDouble(value).toArray();
    }
}
