package occam.spark;

import java.util.List;
import java.util.Locale;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.stats.Statistics;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** One pass over a DataFrame, which brings its statistics to the driver and a bounded sample of its rows. */
final class Gathering {

    /** Each partition brings a sample, so the driver's memory would grow with the table if it took more at once. */
    private static final int MOST_SAMPLES = 8;

    /** The features, the label and the weight. */
    final Dataset<Row> rows;

    private final String featuresCol;
    private final boolean dropsMissing;
    final Slots slots;
    final Layout layout;

    /** The outcome of the pass. */
    record Result(Statistics statistics, long dropped, Labels labels, SampledRows sample) {}

    Gathering(Dataset<?> data, OccamParams<?> stage) {
        StructField features = Columns.vector(data.schema(), stage.getFeaturesCol());
        StructField label = Columns.number(data.schema(), stage.getLabelCol());
        String weightCol = stage.getWeightCol();
        Column weight =
                weightCol.isEmpty() ? functions.lit(1) : Columns.column(Columns.number(data.schema(), weightCol));
        this.rows = data.select(
                Columns.column(features),
                Columns.column(label).cast(DataTypes.DoubleType),
                weight.cast(DataTypes.DoubleType));
        this.featuresCol = features.name();
        this.dropsMissing = Settings.dropsMissing(stage);
        this.slots = new Slots(features, width(data, features));
        this.layout = Layout.numeric(label.name(), slots.names());
        if (layout.columns().contains(label.name())) {
            throw new InvalidInputException(
                    "The label \"%s\" is also among the features in \"%s\". Take it out of VectorAssembler's input columns.",
                    label.name(), featuresCol);
        }
    }

    private static int width(Dataset<?> data, StructField features) {
        int width = AttributeGroup.fromStructField(features).size();
        if (width < 0) {
            Column column = Columns.column(features);
            width = data.select(column).where(column.isNotNull()).takeAsList(1).stream()
                    .mapToInt(row -> ((Vector) row.get(0)).size())
                    .findFirst()
                    .orElseThrow(Gathering::noRows);
        }

        return width;
    }

    private static InvalidInputException noRows() {
        return new InvalidInputException("The DataFrame has no usable rows. Check its source, filters and weights.");
    }

    /** Makes the pass, and warns of the columns and of the rows that were dropped. */
    Result run(List<String> warnings) {
        long bytes = 4L * (layout.width() + 2) * (layout.width() + 2) + (long) Double.BYTES * SampledRows.MOST_CELLS;

        JavaRDD<Partial> partials = partials(rows.javaRDD(), layout, featuresCol, dropsMissing);
        if (partials.getNumPartitions() == 0) {
            throw noRows();
        }
        int fanIn = Math.min(MOST_SAMPLES, OrderedTree.fanIn(bytes));
        Partial total = OrderedTree.merge(partials, fanIn, Partial.class, Partial::merge);
        if (total.fault() != null) {
            throw new InvalidInputException("%s", total.fault());
        }
        if (2 * total.dropped() > total.rows()) {
            throw new InvalidInputException(
                    "Dropping the rows with a null or a NaN would lose %,d of %,d. Fill them in with Imputer, or filter them out first.",
                    total.dropped(), total.rows());
        }
        Statistics statistics = total.statistics();
        if (statistics == null || statistics.rows() == 0) {
            throw noRows();
        }
        warnings.addAll(slots.warnings());
        if (total.dropped() > 0) {
            warnings.add(String.format(
                    Locale.ROOT, "Dropped %,d of %,d rows for a null or a NaN.", total.dropped(), total.rows()));
        }
        return new Result(statistics, total.dropped(), total.labels(), total.sample());
    }

    /** Static, so that the tasks carry only these values. */
    private static JavaRDD<Partial> partials(JavaRDD<Row> rows, Layout layout, String featuresCol, boolean drops) {
        return rows.mapPartitionsWithIndex(
                (index, part) -> List.of(PartitionReader.read(index, part, layout, featuresCol, drops))
                        .iterator(),
                false);
    }
}
