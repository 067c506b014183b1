package occam.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.fit.Noise;
import occam.core.stats.Statistics;
import occam.core.table.Column;
import occam.core.table.SparseTable;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.pipeline.model.FeatureScore;
import occam.pipeline.model.Keep;
import occam.selection.Outliers;
import occam.selection.SelectOptions;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import scala.Tuple2;

/**
 * The slots of a very wide sparse vector that stand a chance, which are all that a stage then reads.
 *
 * @param width that of the vectors that come in
 * @param slots in increasing order; none if the vectors are read whole
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Narrowing(int width, int[] slots) implements Serializable {
    /** The most non-zeros that the driver takes, which are about 150 MB. */
    private static final double MOST_CELLS = 1e7;

    private static final int MOST_SLOTS = 1000;

    /** What was found, and how many features that occur it leaves out. */
    record Found(Narrowing narrowing, int dropped) {}

    /** Selects on the driver, among as many of the rows of features, label and weight as fit there. */
    static Found of(Dataset<Row> rows, Slots all, SelectOptions options, List<String> warnings) {
        List<String> names = all.names();
        JavaRDD<Row> usable = rows.javaRDD()
                .filter(row -> !row.anyNull()
                        && Double.isFinite(row.getDouble(1))
                        && row.getDouble(2) > 0
                        && Double.isFinite(row.getDouble(2)));
        double share = MOST_CELLS
                / Math.max(
                        MOST_CELLS,
                        usable.mapToDouble(row -> 2 + ((Vector) row.get(0)).numNonzeros())
                                .sum());
        // A row with a value that is not finite is left to the main pass.
        JavaRDD<Tuple2<int[], double[]>> sample = usable.sample(false, share, options.seed())
                .map(Narrowing::cells)
                .filter(row -> Arrays.stream(row._2()).allMatch(Double::isFinite));
        List<SparseTable.Row> cells = sample.collect().stream()
                .map(row -> new SparseTable.Row(row._1(), row._2()))
                .toList();
        BitSet met = new BitSet();
        cells.forEach(row -> Arrays.stream(row.places()).forEach(met::set));
        long filled = cells.stream().mapToLong(row -> row.places().length).sum();
        if (met.length() > names.size() + 2 || 8 * filled > (double) names.size() * cells.size() || cells.isEmpty()) {
            throw new InvalidInputException(
                    "The vectors have %,d features, but on Spark at most %,d can be searched unless they are sparse and of one size. Narrow them first, for instance with UnivariateFeatureSelector.",
                    names.size(), Statistics.MAX_WIDTH);
        }
        List<Column> columns = Stream.concat(Stream.of("(label)", "(weight)"), names.stream())
                .map(name -> new Column(name, Column.Type.NUMBER))
                .toList();
        Set<String> always = Set.copyOf(options.always());
        List<String> occurring = IntStream.range(0, names.size())
                .filter(j -> met.get(j + 2) || always.contains(names.get(j)))
                .mapToObj(names::get)
                .toList();
        boolean weighted = cells.stream().anyMatch(row -> row.values()[1] != 1);
        Noise noise = weighted ? Noise.weights("(weight)").and(Noise.SCALAR) : Noise.SCALAR;
        Selection found = Occam.select(
                Problem.of(SparseTable.of(columns, cells), "(label)").withFeatures(occurring.toArray(String[]::new)),
                options.withNoise(noise).withOutliers(Outliers.KEEP).withLinear(true));
        Set<String> listed = Set.copyOf(found.bestModel().scores().stream()
                .sorted(Keep.STRONGEST_FIRST)
                .limit(MOST_SLOTS)
                .map(FeatureScore::name)
                .toList());
        if (share < 1) {
            warnings.add(String.format(
                    Locale.ROOT,
                    "The features that stand a chance were picked on a sample of %,d rows, so a rare or weak one may be missed.",
                    cells.size()));
        }
        int[] slots = IntStream.range(0, names.size())
                .filter(j -> listed.contains(names.get(j)))
                .toArray();
        return new Found(new Narrowing(names.size(), slots), occurring.size() - listed.size());
    }

    /** Returns the places and values of the label, the weight and the features that are not 0. */
    private static Tuple2<int[], double[]> cells(Row row) {
        SparseVector features = ((Vector) row.get(0)).toSparse();
        IntStream places = IntStream.concat(
                IntStream.of(0, 1), Arrays.stream(features.indices()).map(j -> j + 2));
        DoubleStream values = DoubleStream.concat(
                DoubleStream.of(row.getDouble(1), row.getDouble(2)), Arrays.stream(features.values()));
        return new Tuple2<>(places.toArray(), values.toArray());
    }

    /** Returns the slot of a feature that is read. */
    int slotOf(int feature) {
        return slots.length == 0 ? feature : slots[feature];
    }

    /** Returns the features that are read, once the vector is known to have the right width. */
    Vector of(Vector features, String column) {
        if (features.size() != width) {
            throw Slots.wrongWidth(column, features.size(), width);
        }
        return slots.length == 0
                ? features
                : Vectors.dense(Arrays.stream(slots)
                                .mapToDouble(features::apply)
                                .toArray())
                        .toSparse();
    }

    /** Returns the rows with these features in place of their vectors. */
    Dataset<Row> applied(Dataset<?> data, StructField features, Slots all) {
        String name = features.name();
        StructField narrow = all.slice(
                name, slots, Arrays.stream(slots).mapToObj(all.names()::get).toList());
        return Columns.with(data, narrow, features, row -> row == null ? null : of(row, name));
    }
}
