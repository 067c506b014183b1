package occam.spark;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Cuts vectors down to the features that are kept. Changing {@link #keep} needs no new fit. */
public final class OccamSelectorModel extends OccamModel<OccamSelectorModel> implements SelectorParams {
    private static final long serialVersionUID = 1L;

    /** For Spark, which calls it to copy and to load. A model comes from {@link OccamSelector#fit}. */
    public OccamSelectorModel(String uid) {
        super(uid);
    }

    /** Returns a reader of what {@link #save} wrote. */
    public static MLReader<OccamSelectorModel> read() {
        return new Storage.Reader<>(OccamSelectorModel.class);
    }

    /** Reads what {@link #save} wrote. */
    public static OccamSelectorModel load(String path) {
        return read().load(path);
    }

    /** Sets {@link #outputCol}. */
    public OccamSelectorModel setOutputCol(String name) {
        return with(outputCol(), name);
    }

    /** Sets {@link #keep}. */
    public OccamSelectorModel setKeep(String rule) {
        return with(keep(), rule);
    }

    @Override
    public Model model() {
        return super.model().keep(Keep.parse(getKeep()));
    }

    /** Returns the names of the features that are kept, in the vector's order. */
    public List<String> selected() {
        return model().selected();
    }

    /** Returns their indices, in increasing order. */
    public int[] selectedFeatures() {
        return Arrays.stream(keptFeatures()).map(narrowing()::slotOf).toArray();
    }

    private int[] keptFeatures() {
        Set<String> kept = Set.copyOf(selected());
        List<String> names = featureNames();
        return IntStream.range(0, names.size())
                .filter(j -> kept.contains(names.get(j)))
                .toArray();
    }

    @Override
    public StructType transformSchema(StructType schema) {
        int[] slots = selectedFeatures();
        int[] kept = keptFeatures();
        List<String> names = featureNames();
        StructField output =
                slots(schema).slice(getOutputCol(), slots, slot -> names.get(kept[Arrays.binarySearch(slots, slot)]));
        return Columns.appendUnseen(Columns.append(schema, output), this);
    }

    @Override
    public Dataset<Row> transform(Dataset<?> data) {
        StructField output = transformSchema(data.schema()).apply(getOutputCol());
        int[] kept = keptFeatures();
        InputCheck check = check(new int[0]); // a NaN passes through, for the next stage to judge
        UDF1<Vector, @Nullable Vector> slicer = features -> slice(check.usable(features), kept);
        Column sliced = functions.udf(slicer, SQLDataTypes.VectorType()).apply(Columns.column(input(data.schema())));
        return flagUnseen(data.withColumn(output.name(), sliced.as(output.name(), output.metadata())));
    }

    private static @Nullable Vector slice(@Nullable Vector features, int[] kept) {
        if (features == null) {
            return null;
        }
        double[] values = Dense.tabulate(kept.length, j -> features.apply(kept[j]));
        Vector sliced = Vectors.dense(values);
        return features instanceof SparseVector ? sliced.toSparse() : sliced;
    }
}
