package occam.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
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
import occam.core.family.ClassForecast;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.table.MemoryTable;
import occam.datasets.Tables;
import occam.datasets.synthetic.Generator;
import occam.pipeline.Occam;
import occam.pipeline.model.CsvExport;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import org.jspecify.annotations.Nullable;

/** The default forecast's error beside glmnet's and gbm's, its coverage, what gbm loses on the relevant columns, and what serving costs. */
public final class ForecastSuite implements Suite {
    private static final int SPLITS = Integer.getInteger("splits", 5);
    private static final int TRAINING_ROWS = 100;
    private static final int TEST_ROWS = 1000;

    private final List<Double> logRatios = new ArrayList<>();
    private final List<Double> logRatiosToTrees = new ArrayList<>();
    private final List<Double> coverages = new ArrayList<>();

    @Override
    public void run(Bench bench) throws IOException {
        Optional<Command> glmnet = bench.r("glmnet.R", "glmnet", "jsonlite");
        Optional<Command> gbm = bench.r("gbm.R", "gbm", "jsonlite");
        if (glmnet.isEmpty() || gbm.isEmpty()) {
            return;
        }
        List<SplitTable> tables = new ArrayList<>(SplitTable.write(bench, SPLITS, "gaussian", "binomial"));
        Generator sparse = Generator.of(Generator.Kind.SPARSE, TRAINING_ROWS + TEST_ROWS, 30)
                .with("true-features", 5);
        Generator dense = sparse.with("weights", "scalar");
        tables.add(drawn(bench, "sparse", sparse));
        tables.add(drawn(bench, "wide", sparse.withFeatures(300)));
        tables.add(drawn(
                bench, "dense", dense.withFeatures(20).with("true-features", 20).with("snr", 1)));
        tables.add(drawn(bench, "dense-wide", dense.withFeatures(200).with("true-features", 200)));
        tables.add(drawn(bench, "noise", Generator.of(Generator.Kind.NOISE, TRAINING_ROWS + TEST_ROWS, 30)));
        for (SplitTable table : tables) {
            score(bench, glmnet.get(), gbm.get(), table);
        }
        bench.figure(
                "Geometric mean of the real tables' ratios to glmnet",
                Quantity.of(Math.exp(mean(logRatios))),
                Goal.atMost(0.95));
        bench.figure("… to gbm", Quantity.of(Math.exp(mean(logRatiosToTrees))), Goal.atMost(1));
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

    private void score(Bench bench, Command glmnet, Command gbm, SplitTable table) throws IOException {
        boolean classes = table.kind().equals("binomial");
        boolean real = !table.kind().equals("synthetic");
        double own = 0;
        double lasso = 0;
        double ridge = 0;
        double trees = 0;
        double treesOnKept = 0;
        double kept = 0;
        List<Double> inside = new ArrayList<>();
        for (int split = 1; split <= SPLITS; split++) {
            Run peer = glmnet.run(
                    table.train(split), table.target(), classes ? "binomial" : "gaussian", table.test(split));
            lasso += peer.number("lasso") / SPLITS;
            ridge += peer.number("ridge") / SPLITS;
            Model model = model(table, split);
            MemoryTable test = MemoryTable.copyOf(Tables.read(table.test(split)));
            List<Distribution> forecasts =
                    model.predict(test).stream().map(Optional::orElseThrow).toList();
            own += (classes
                            ? logLoss(forecasts, test.labels(table.target()))
                            : rmse(forecasts, test.numbers(table.target()), inside))
                    / SPLITS;
            if (real) {
                Model relevant = model.keep(Keep.RELEVANT);
                Path narrow = bench.scratch("kept.csv");
                try (Writer out = Files.newBufferedWriter(narrow)) {
                    CsvExport.of(Tables.read(table.train(split)))
                            .withPass(List.of(table.target()))
                            .withRaw(true)
                            .originalColumns(relevant, out);
                }
                kept += (double) relevant.selected().size() / SPLITS;
                trees += gbm.run(table.train(split), table.target(), table.test(split))
                                .number("loss")
                        / SPLITS;
                treesOnKept +=
                        gbm.run(narrow, table.target(), table.test(split)).number("loss") / SPLITS;
            }
        }
        bench.ratio(
                classes
                        ? table + ": log loss"
                        : String.format(Locale.ROOT, "%s: RMSE, with coverage %.3f", table, mean(inside)),
                Quantity.of(own),
                lasso < ridge ? "lasso" : "ridge",
                Quantity.of(Math.min(lasso, ridge)),
                Goal.atMost(1.08));
        if (!classes) {
            coverages.add(mean(inside));
        }
        if (real) {
            bench.ratio("… beside trees", Quantity.of(own), "gbm", Quantity.of(trees), Goal.NONE);
            bench.ratio(
                    "… gbm on " + Math.round(kept) + " relevant columns",
                    Quantity.of(treesOnKept),
                    "on all",
                    Quantity.of(trees),
                    Goal.atMost(1.05));
            logRatios.add(Math.log(own / Math.min(lasso, ridge)));
            logRatiosToTrees.add(Math.log(own / trees));
        }
    }

    private static double logLoss(List<Distribution> forecasts, @Nullable String[] labels) {
        return IntStream.range(0, labels.length)
                .mapToDouble(i -> -Math.log(((ClassForecast) forecasts.get(i)).probability(String.valueOf(labels[i]))))
                .average()
                .orElseThrow();
    }

    /** Also notes, for each row, whether its 95% interval holds it. */
    private static double rmse(List<Distribution> forecasts, double[] y, List<Double> inside) {
        double squares = 0;
        for (int i = 0; i < y.length; i++) {
            squares += Math.pow(y[i] - forecasts.get(i).mean(), 2);
            Interval interval = forecasts.get(i).interval(0.95);
            inside.add(interval.lower() <= y[i] && y[i] <= interval.upper() ? 1.0 : 0.0);
        }
        return Math.sqrt(squares / y.length);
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
