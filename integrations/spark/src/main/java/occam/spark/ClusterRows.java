package occam.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.family.Response;
import occam.core.glm.BatchedPasses;
import occam.core.glm.Observations;
import occam.core.glm.RowBlock;
import occam.core.linalg.Dense;
import occam.core.stats.CrossProducts;
import occam.core.stats.Statistics;
import occam.pipeline.Occam;
import occam.pipeline.Selection;
import occam.selection.Search;
import occam.selection.SearchReport;
import occam.selection.SelectOptions;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** Rows of classes that stay on the executors, where they are cached as blocks. Only sums over them reach the driver. */
final class ClusterRows implements Observations {
    private static final int BATCH_ROWS = 2048;

    private final Statistics statistics;

    /** Each batch of rows, with its {@link Recount}. */
    private final JavaRDD<Tuple2<RowBlock[], double[]>> blocks;

    private ClusterRows(JavaRDD<Row> rows, Blocks reader) {
        this.statistics = reader.statistics();
        this.blocks = rows.mapPartitions(part -> Stream.generate(() -> part)
                .takeWhile(Iterator::hasNext)
                .map(reader::next)
                .iterator());
    }

    /** Searches and fits the forecast, and adds to the warnings what the user should know. */
    static Selection select(JavaRDD<Row> rows, Gathering.Result read, SelectOptions options, List<String> warnings) {
        Layout layout = read.statistics().layout();
        Response response = read.labels().response(layout.target(), options.family());
        if (layout.width() * response.outputs() > Statistics.MAX_WIDTH) {
            throw new InvalidInputException(
                    "%,d features for %d classes make more than %,d coefficients. Narrow the features first, for instance with UnivariateFeatureSelector.",
                    layout.width(), response.labels().size(), Statistics.MAX_WIDTH);
        }
        ClusterRows cluster = new ClusterRows(rows, new Blocks(read.statistics(), read.labels(), response));
        cluster.blocks.persist(StorageLevel.MEMORY_AND_DISK());
        try {
            BatchedPasses.Result<Selection> found = cluster.rehearse(response, options);
            if (found.overflowed() && found.value().average().search().accuracy() != SearchReport.Accuracy.SAMPLED) {
                if (options.search() != Search.AUTO) {
                    throw new InvalidInputException(
                            "This search has too many models of classes to fit on a cluster. Set search to sample, or lower maxSize.");
                }
                found = cluster.rehearse(response, options.withSearch(Search.SAMPLE));
            }
            if (found.guesses() > 0) {
                warnings.add(String.format(
                        Locale.ROOT,
                        "To stop at %d passes over the rows, %,d fits were finished on a quadratic approximation. The probabilities may differ from a local search's by about the sampling error.",
                        found.passes(),
                        found.guesses()));
            }
            return found.value();
        } finally {
            cluster.blocks.unpersist(false);
        }
    }

    private BatchedPasses.Result<Selection> rehearse(Response response, SelectOptions options) {
        return BatchedPasses.run(this, stage -> {
            Selection selection = Occam.select(stage, response, options, Execution.SERIAL);
            // The forecast is fitted when it is first asked for, and needs the rows too.
            Objects.requireNonNull(selection.model());
            return selection;
        });
    }

    @Override
    public CrossProducts products() {
        return statistics;
    }

    /** A row takes a multiplication for about each of the sums. Every pass is checked, as Spark recomputes a lost block. */
    @Override
    public double[] total(Summand summand, double workARow) {
        int counts = Recount.empty(statistics).length;
        JavaRDD<double[][]> sums = blocks.mapPartitions(part -> {
            double[] total = {};
            double[] recount = new double[counts];
            while (part.hasNext()) {
                Tuple2<RowBlock[], double[]> batch = part.next();
                for (RowBlock block : batch._1()) {
                    total = add(total, summand.over(block));
                }
                add(recount, batch._2());
            }
            return Collections.singleton(new double[][] {total, recount}).iterator();
        });
        double[][] all = OrderedTree.merge(
                sums,
                OrderedTree.fanIn((long) (Double.BYTES * (workARow + counts))),
                double[][].class,
                (earlier, later) -> new double[][] {add(earlier[0], later[0]), add(earlier[1], later[1])});
        Recount.requireSame(all[1], statistics);
        return all[0];
    }

    /** A partition without rows has no sums. */
    private static double[] add(double[] total, double[] more) {
        if (total.length == 0) {
            return more;
        }
        Dense.addScaled(total, 1, more, more.length);
        return total;
    }

    /** Reads a partition a batch at a time. The first pass has checked the rows, and counted those with gaps. */
    private record Blocks(Statistics statistics, Labels labels, Response response) implements Serializable {
        Tuple2<RowBlock[], double[]> next(Iterator<Row> rows) {
            List<Row> batch = new ArrayList<>();
            double[] recount = Recount.empty(statistics);
            while (batch.size() < BATCH_ROWS && rows.hasNext()) {
                Row row = rows.next();
                if (row.anyNull() || Double.isNaN(row.getDouble(1)) || !(row.getDouble(2) > 0)) {
                    continue;
                }
                double[] x = features(row);
                if (x.length == statistics.layout().width()
                        && labels.has(row.getDouble(1))
                        && Double.isFinite(row.getDouble(2))
                        && Arrays.stream(x).allMatch(Double::isFinite)) {
                    batch.add(row);
                    Recount.add(recount, statistics, x, row.getDouble(1), row.getDouble(2));
                } else if (Arrays.stream(x).noneMatch(Double::isNaN)) {
                    Recount.addStranger(recount);
                }
            }
            return new Tuple2<>(batch.isEmpty() ? new RowBlock[0] : blocks(batch), recount);
        }

        private RowBlock[] blocks(List<Row> batch) {
            // The weights then sum to Kish's (Σw)²/Σw².
            double scale = statistics.meanWeight() * (double) statistics.rows() / labels.squares();
            double[] weights =
                    batch.stream().mapToDouble(row -> scale * row.getDouble(2)).toArray();
            double[][] features = batch.stream().map(Blocks::features).toArray(double[][]::new);
            double[] classes = batch.stream()
                    .mapToDouble(row -> labels.position(row.getDouble(1)))
                    .toArray();
            Dataset data = Dataset.of(statistics.layout(), features, classes);
            boolean alike = Arrays.stream(weights).allMatch(weight -> weight == 1);
            return RowBlock.of(data, statistics, response, alike ? null : weights)
                    .toArray(RowBlock[]::new);
        }

        private static double[] features(Row row) {
            return ((Vector) row.get(0)).toArray();
        }
    }
}
