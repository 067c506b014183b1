package occam.spark;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import org.apache.spark.ml.linalg.SparseVector;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.types.StructField;

/** Cuts vectors down to the features that are kept. Changing {@link #keep} needs no new fit. */
public final class OccamSelectorModel extends OccamModel<OccamSelectorModel>
        implements SelectorParams<OccamSelectorModel> {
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
    List<StructField> outputs(Slots input) {
        List<String> names =
                Arrays.stream(keptFeatures()).mapToObj(featureNames()::get).toList();
        return List.of(input.slice(getOutputCol(), selectedFeatures(), names));
    }

    @Override
    void addOutputs(Transformation rows) {
        int[] kept = keptFeatures();
        // A NaN passes through, for the next stage to judge.
        rows.add(getOutputCol(), List.of(), features -> {
            Vector sliced = Vectors.dense(Dense.tabulate(kept.length, j -> features.apply(kept[j])));
            return features instanceof SparseVector ? sliced.toSparse() : sliced;
        });
    }
}
