package occam.benchmarks;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Command;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.PeerInput;
import occam.benchmarks.harness.Quantity;
import occam.benchmarks.harness.SplitTable;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.core.data.Dataset;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.datasets.Tables;
import occam.datasets.synthetic.Generator;
import occam.pipeline.model.CsvExport;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;

/** The default forecast's error beside glmnet's and gbm's, its coverage, what gbm loses on the relevant columns, and what serving costs. */
public final class ForecastSuite implements Suite {
    private static final int SPLITS = Integer.getInteger("splits", 5);
    private static final int TRAINING_ROWS = 100;
    private static final int TEST_ROWS = 1000;

    private final List<Double> ratios = new ArrayList<>();
    private final List<Double> ratiosToTrees = new ArrayList<>();
    private final DoubleSummaryStatistics coverages = new DoubleSummaryStatistics();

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
            Holdout scores = Holdout.of(table, SPLITS, glmnet.get());
            report(bench, table, scores);
            if (!table.kind().equals("synthetic")) {
                besideTrees(bench, gbm.get(), table, scores);
            }
        }
        bench.geometricMean("Geometric mean of the real tables' ratios to glmnet", ratios, Goal.atMost(0.95));
        bench.geometricMean("… to gbm", ratiosToTrees, Goal.atMost(1));
        bench.figure(
                "Share inside the 95% interval, mean of the tables", coverages.getAverage(), Goal.between(0.93, 0.97));
        tables.stream().filter(table -> table.name().equals("ames")).forEach(table -> serve(bench, table));
    }

    private static SplitTable drawn(Bench bench, String name, Generator generator) throws IOException {
        int width = generator.generate(0).data().layout().width();
        SplitTable table = new SplitTable(bench.scratch(""), name, "y", "synthetic", TRAINING_ROWS, width);
        for (int split = 1; split <= SPLITS; split++) {
            Dataset rows = generator.generate(split).data();
            PeerInput.write(rows.where(row -> row < TRAINING_ROWS), table.train(split));
            PeerInput.write(rows.where(row -> row >= TRAINING_ROWS), table.test(split));
        }
        return table;
    }

    private void report(Bench bench, SplitTable table, Holdout scores) {
        String name = table + ": log loss";
        if (!table.kind().equals("binomial")) {
            name = String.format(Locale.ROOT, "%s: RMSE, with coverage %.3f", table, scores.coverage());
            coverages.accept(scores.coverage());
        }
        bench.ratio(name, scores.loss(), scores.rival(), scores.lossOf(scores.rival()), Goal.atMost(1.08));
    }

    private void besideTrees(Bench bench, Command gbm, SplitTable table, Holdout scores) throws IOException {
        double trees = 0;
        double treesOnKept = 0;
        double kept = 0;
        for (int split = 1; split <= SPLITS; split++) {
            Model relevant = scores.models().get(split - 1).keep(Keep.RELEVANT);
            Path all = table.train(split);
            Path narrow = bench.scratch("kept.csv");
            try (Writer out = Files.newBufferedWriter(narrow)) {
                CsvExport.of(Tables.read(all))
                        .withPass(List.of(table.target()))
                        .withRaw(true)
                        .originalColumns(relevant, out);
            }
            kept += (double) relevant.selected().size() / SPLITS;
            trees += gbm.run(all, table.target(), table.test(split)).number("loss") / SPLITS;
            treesOnKept += gbm.run(narrow, table.target(), table.test(split)).number("loss") / SPLITS;
        }
        bench.ratio("… beside trees", scores.loss(), "gbm", trees, Goal.NONE);
        bench.ratio(
                "… gbm on " + Math.round(kept) + " relevant columns", treesOnKept, "on all", trees, Goal.atMost(1.05));
        ratios.add(scores.loss() / scores.lossOf(scores.rival()));
        ratiosToTrees.add(scores.loss() / trees);
    }

    private static void serve(Bench bench, SplitTable table) {
        Model model = table.model(1);
        Model best = model.best();
        MemoryTable rows = MemoryTable.copyOf(Tables.read(table.train(1)));
        Map<String, Object> row = new HashMap<>();
        for (Column column : rows.columns()) {
            String name = column.name();
            row.put(
                    name,
                    column.type().isNumeric()
                            ? (Object) rows.numbers(name)[0]
                            : Objects.requireNonNull(rows.labels(name)[0]));
        }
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
        return Timed.seconds(5, () -> DoubleStream.generate(mean).limit(count).sum()) / count;
    }
}
