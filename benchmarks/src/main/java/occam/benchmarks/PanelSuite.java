package occam.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.core.fit.Noise;
import occam.core.linalg.Dense;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.datasets.Tables;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.selection.SelectOptions;

/** How often an invented law seems to matter in a real panel, and how absorbing grows with the levels. */
public final class PanelSuite implements Suite {
    private static final int LAWS = 200;
    private static final int STATES_WITH_LAW = 25;
    private static final int YEARS = 5;
    private static final List<String> EFFECTS = List.of("state", "year");
    private static final SelectOptions ABSORBED = SelectOptions.DEFAULTS.withAbsorb(EFFECTS);

    @Override
    public void run(Bench bench) {
        bench.r("guns.R", "AER").ifPresent(script -> {
            Path file = bench.scratch("guns.csv");
            script.run(file);
            MemoryTable guns = MemoryTable.copyOf(Tables.read(file));
            String name = "Invented laws in `guns` above 0.9, ";
            bench.figure(
                    name + "`--noise panel:state,year`",
                    misled(guns, ABSORBED.withNoise(Noise.panel("state", "year"))),
                    Goal.atMost(2));
            bench.figure(name + "no noise named", misled(guns, ABSORBED), Goal.atMost(2));
            bench.figure(name + "`--noise scalar`", misled(guns, ABSORBED.withNoise(Noise.SCALAR)), Goal.NONE);
            bench.remark("Each of " + LAWS + " laws starts in " + STATES_WITH_LAW
                    + " random states, each in a random year. The target is logged, and state and year are absorbed.");
        });
        for (Noise noise : List.of(Noise.SCALAR, Noise.panel("state", "year"))) {
            double small = seconds(10_000, noise);
            bench.times(
                    "`select` with 100,000 units and 5 years absorbed, noise " + noise,
                    seconds(100_000, noise),
                    "10,000 units",
                    small,
                    Goal.LINEAR);
        }
    }

    private static Quantity misled(MemoryTable guns, SelectOptions options) {
        long count = IntStream.rangeClosed(1, LAWS)
                .mapToObj(seed -> Occam.select(
                        Problem.of(withLaw(guns, new Random(seed)), "violent").with("log", "violent"), options))
                .filter(selection -> selection.inclusion().getOrDefault("invented", 0.0) > 0.9)
                .count();
        return new Quantity(100.0 * (double) count / LAWS, "%");
    }

    private static Table withLaw(MemoryTable guns, Random random) {
        List<String> states =
                Stream.of(guns.labels("state")).map(String::valueOf).toList();
        double[] years = guns.numbers("year");
        List<String> shuffled = new ArrayList<>(new TreeSet<>(states));
        Collections.shuffle(shuffled, random);
        DoubleSummaryStatistics span = Arrays.stream(years).summaryStatistics();
        Map<String, Double> starts = new HashMap<>();
        shuffled.subList(0, STATES_WITH_LAW)
                .forEach(state ->
                        starts.put(state, span.getMin() + 1 + random.nextInt((int) (span.getMax() - span.getMin()))));
        MemoryTable.Builder table = MemoryTable.builder();
        for (Column column : guns.columns()) {
            if (column.type().isNumeric()) {
                table.numbers(column.name(), guns.numbers(column.name()));
            } else {
                table.labels(column.name(), guns.labels(column.name()));
            }
        }
        return table.numbers(
                        "invented",
                        Dense.tabulate(
                                years.length,
                                i -> years[i] >= starts.getOrDefault(states.get(i), Double.POSITIVE_INFINITY) ? 1 : 0))
                .build();
    }

    private static double seconds(int units, Noise noise) {
        Random random = new Random(1);
        double[][] rows = new double[units * YEARS][];
        double error = 0;
        for (int i = 0; i < rows.length; i++) {
            int unit = i / YEARS;
            double x = random.nextGaussian();
            error = i % YEARS == 0 ? random.nextGaussian() : 0.6 * error + 0.8 * random.nextGaussian();
            rows[i] = new double[] {
                unit, i % YEARS, x, random.nextGaussian(), random.nextGaussian(), x + Math.sin(unit) + error
            };
        }
        Problem problem = Problem.of(MemoryTable.of(List.of("state", "year", "x1", "x2", "x3", "y"), rows), "y");
        return Timed.seconds(2, () -> Occam.select(problem, ABSORBED.withNoise(noise)));
    }
}
