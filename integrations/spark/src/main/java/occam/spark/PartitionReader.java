package occam.spark;

import java.util.Iterator;
import occam.core.InvalidInputException;
import occam.core.Seeds;
import occam.core.data.Layout;
import occam.core.data.Rows;
import occam.core.stats.Accumulator;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Reduces one partition's rows of features, label and weight. It keeps nothing outside itself, so it can be rerun. */
final class PartitionReader {
    private final Layout layout;
    private final String featuresCol;
    private final boolean dropsMissing;
    private @Nullable Accumulator sums;
    private Labels labels = Labels.NONE;
    private final SampledRows sample = new SampledRows();
    private long rows;
    private long dropped;

    private PartitionReader(Layout layout, String featuresCol, boolean dropsMissing) {
        this.layout = layout;
        this.featuresCol = featuresCol;
        this.dropsMissing = dropsMissing;
    }

    static Partial read(int partition, Iterator<Row> rows, Layout layout, String featuresCol, boolean dropsMissing) {
        PartitionReader reader = new PartitionReader(layout, featuresCol, dropsMissing);
        try {
            rows.forEachRemaining(row -> reader.add(row, partition));
            return new Partial(
                    reader.sums == null ? null : reader.sums.statistics(),
                    reader.rows,
                    reader.dropped,
                    reader.labels,
                    reader.sample,
                    null);
        } catch (InvalidInputException e) {
            return Partial.failed("Partition " + partition + ": " + e.getMessage());
        }
    }

    private void add(Row row, int partition) {
        Vector features = (Vector) row.get(0);
        double label = row.isNullAt(1) ? Double.NaN : row.getDouble(1);
        double weight = row.isNullAt(2) ? Double.NaN : row.getDouble(2);
        String gap = features == null ? '"' + featuresCol + '"' : gap(features, label, weight);
        if (features == null || gap != null) {
            if (!dropsMissing) {
                throw new InvalidInputException(
                        "Data row %d has a null or a NaN in %s. Fill it in, or set missing to drop.", rows + 1, gap);
            }
            dropped++;
        } else {
            labels = labels.with(label, weight);
            if (weight > 0) {
                sample.offer(Seeds.derive(Seeds.derive(0, partition), rows), features, label, weight);
            }
            sums = sums == null ? new Accumulator(layout) : sums;
            if (features instanceof SparseVector few) {
                sums.add(few.indices(), few.values(), label, weight);
            } else {
                sums.add(features.toArray(), label, weight);
            }
        }
        rows++;
    }

    /** Returns the name of a value that is missing, if any is, and fails if one is wrong. */
    private @Nullable String gap(Vector features, double label, double weight) {
        if (features.size() != layout.width()) {
            throw Slots.wrongWidth(featuresCol, features.size(), layout.width());
        }
        int missing = isPresent(layout.width(), label) ? -1 : layout.width();
        double[] values = features instanceof SparseVector few ? few.values() : features.toArray();
        for (int a = 0; a < values.length; a++) {
            if (!Double.isFinite(values[a])) {
                int column = features instanceof SparseVector few ? few.indices()[a] : a;
                missing = !isPresent(column, values[a]) && missing < 0 ? column : missing;
            }
        }
        if (Double.isNaN(weight)) {
            return "its weight";
        }
        Rows.requireWeight(rows, weight);
        return missing < 0 ? null : '"' + Rows.name(layout, missing) + '"';
    }

    private boolean isPresent(int column, double value) {
        if (Double.isNaN(value)) {
            return false;
        }
        Rows.requireFinite(layout, column, rows, value);
        return true;
    }
}
