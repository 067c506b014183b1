package occam.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.Run;
import occam.benchmarks.harness.SplitTable;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.datasets.Tables;
import occam.datasets.synthetic.Generator;
import occam.pipeline.Occam;
import occam.pipeline.model.Model;

/** The default forecast's error beside the better of glmnet's lasso and ridge, its coverage, and what serving it costs. */
public final class ForecastSuite implements Suite {
    private static final int SPLITS = Integer.getInteger("splits", 5);
    private static final int TRAINING_ROWS = 100;
    private static final int TEST_ROWS = 1000;

    private final List<Double> logRatios = new ArrayList<>();
    private final List<Double> coverages = new ArrayList<>();

    @Override
    public void run(Bench bench) throws IOException {
        Optional<Command> glmnet = bench.r("glmnet.R", "glmnet", "jsonlite");
        if (glmnet.isEmpty()) {
            return;
        }
        List<SplitTable> tables = new ArrayList<>(SplitTable.write(bench, SPLITS, "gaussian"));
        Generator sparse = Generator.of(Generator.Kind.SPARSE, TRAINING_ROWS + TEST_ROWS, 30)
                .with("true-features", 5);
        Generator dense = sparse.with("weights", "scalar");
        tables.add(drawn(bench, "sparse", sparse));
        tables.add(drawn(bench, "wide", sparse.withFeatures(300)));
        tables.add(drawn(
                bench, "dense", dense.withFeatures(20).with("true-features", 20).with("snr", 1)));
        tables.add(drawn(bench, "dense-wide", dense.withFeatures(200).with("true-features", 200)));
        tables.add(drawn(bench, "noise", Generator.of(Generator.Kind.NOISE, TRAINING_ROWS + TEST_ROWS, 30)));
        tables.forEach(table -> score(bench, glmnet.get(), table));
        bench.figure("Geometric mean of the ratios", Quantity.of(Math.exp(mean(logRatios))), Goal.atMost(1));
        bench.figure(
                "Share inside the 95% interval, mean of the tables",
                Quantity.of(mean(coverages)), new Goal("0.93 to 0.97", share -> share >= 0.93 && share <= 0.97));
        tables.stream().filter(table -> table.name().equals("ames")).forEach(table -> serve(bench, table));
    }

    private static SplitTable drawn(Bench bench, String name, Generator generator) throws IOException {
        SplitTable table = new SplitTable(
                bench.scratch(""),
                name,
                "y",
                "synthetic",
                TRAINING_ROWS,
                generator.generate(0).data().layout().width());
        for (int split = 1; split <= SPLITS; split++) {
            MemoryTable rows = MemoryTable.copyOf(generator.generate(split).table());
            PeerInput.write(rows.rows(IntStream.range(0, TRAINING_ROWS).toArray()), table.train(split));
            PeerInput.write(
                    rows.rows(IntStream.range(TRAINING_ROWS, rows.size()).toArray()), table.test(split));
        }
        return table;
    }

    private void score(Bench bench, Command glmnet, SplitTable table) {
        double own = 0;
        double lasso = 0;
        double ridge = 0;
        List<Double> inside = new ArrayList<>();
        for (int split = 1; split <= SPLITS; split++) {
            Run peer = glmnet.run(table.train(split), table.target(), "gaussian", table.test(split));
            lasso += peer.number("lasso") / SPLITS;
            ridge += peer.number("ridge") / SPLITS;
            MemoryTable test = MemoryTable.copyOf(Tables.read(table.test(split)));
            double[] y = test.numbers(table.target());
            List<Optional<Distribution>> forecasts = model(table, split).predict(test);
            double squares = 0;
            for (int i = 0; i < y.length; i++) {
                Distribution forecast = forecasts.get(i).orElseThrow();
                squares += Math.pow(y[i] - forecast.mean(), 2);
                inside.add(Math.abs(forecast.cumulative(y[i]) - 0.5) < 0.475 ? 1.0 : 0.0);
            }
            own += Math.sqrt(squares / y.length) / SPLITS;
        }
        bench.ratio(
                String.format(Locale.ROOT, "%s: RMSE, with coverage %.3f", table, mean(inside)),
                Quantity.of(own),
                lasso < ridge ? "lasso" : "ridge",
                Quantity.of(Math.min(lasso, ridge)),
                Goal.atMost(1.08));
        logRatios.add(Math.log(own / Math.min(lasso, ridge)));
        coverages.add(mean(inside));
    }

    private static Model model(SplitTable table, int split) {
        return Occam.select(Tables.read(table.train(split)), table.target()).model();
    }

    private static void serve(Bench bench, SplitTable table) {
        Model model = model(table, 1);
        Model best = model.best();
        MemoryTable rows = MemoryTable.copyOf(Tables.read(table.train(1)));
        Map<String, Object> row = new HashMap<>();
        rows.columns()
                .forEach(column -> row.put(
                        column.name(),
                        column.type().isNumeric()
                                ? (Object) rows.numbers(column.name())[0]
                                : Objects.requireNonNull(rows.labels(column.name())[0])));
        bench.figure(
                "`ames`: the saved model", Quantity.megabytes(model.toJson().length() / 1e6), Goal.atMost(1));
        bench.times(
                "… `predict(row).mean()`",
                each(() -> model.predict(row).mean()),
                "`best()`",
                each(() -> best.predict(row).mean()),
                Goal.atMost(3));
        bench.times(
                "… `mean(row)`", each(() -> model.mean(row)), "`best()`", each(() -> best.mean(row)), Goal.atMost(3));
        bench.remark("`mean(row)` costs one look-up a feature: "
                + model.requiredInputs().size() + " against "
                + best.requiredInputs().size() + ".");
    }

    private static double each(DoubleSupplier mean) {
        int count = 5000;
        return Timed.best(5, () -> DoubleStream.generate(mean).limit(count).sum())
                        .seconds()
                / count;
    }

    private static double mean(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }
}
