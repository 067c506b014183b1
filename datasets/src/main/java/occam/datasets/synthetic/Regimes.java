package occam.datasets.synthetic;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import org.apache.commons.rng.UniformRandomProvider;

/** Several regressions, with the rows shared out at random or in runs. */
final class Regimes {
    private Regimes() {}

    static Sample sample(Generator options, Draws draws) {
        int rows = options.count("rows");
        int count = options.count("regimes");
        if (count > rows) {
            throw new InvalidInputException("%d rows cannot hold %d regimes. Ask for more rows.", rows, count);
        }
        boolean inRuns = options.kind() == Generator.Kind.BREAKS;
        double[][] x = draws.normalColumns(options.count("features"));
        UniformRandomProvider random = draws.truth();
        List<Truth.Line> lines = Stream.generate(() -> Draws.normals(random, x.length + 1))
                .limit(count)
                .map(w -> new Truth.Line(w[0], Vector.of(Arrays.copyOfRange(w, 1, w.length))))
                .toList();
        List<Integer> regimes = IntStream.range(0, draws.rows())
                .mapToObj(i -> inRuns ? (int) Math.min(count - 1, (long) i * count / rows) : random.nextInt(count))
                .toList();
        double noiseSd = options.number("noise-sd");
        double[] y = draws.noisy(Dense.tabulate(draws.rows(), i -> mean(lines.get(regimes.get(i)), x, i)), noiseSd);
        Sample sample = Sample.of(Layout.numbered(x.length), x, y, lines, regimes, noiseSd);
        return inRuns ? sample.withRole(Role.number("time"), Dense.tabulate(y.length, i -> i + 1)) : sample;
    }

    private static double mean(Truth.Line line, double[][] x, int row) {
        double mean = line.intercept();
        for (int j = 0; j < x.length; j++) {
            mean += line.weights().get(j) * x[j][row];
        }
        return mean;
    }
}
