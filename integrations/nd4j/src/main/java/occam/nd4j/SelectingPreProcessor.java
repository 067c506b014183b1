package occam.nd4j;

import java.util.List;
import occam.pipeline.model.Model;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.dataset.api.DataSet;
import org.nd4j.linalg.dataset.api.DataSetPreProcessor;

/** Replaces a DataSet's features by the selected ones. It is serialized as the model's JSON. */
final class SelectingPreProcessor implements DataSetPreProcessor {
    private static final long serialVersionUID = 1L;

    private final String json;
    private final String[] columns;
    private transient volatile @Nullable Nd4jModel model;

    SelectingPreProcessor(Model model, List<String> columns) {
        this.json = model.best().toJson();
        this.columns = columns.toArray(String[]::new);
    }

    @Override
    public void preProcess(DataSet batch) {
        Nd4jModel known = model;
        if (known == null) {
            known = Nd4jModel.of(Model.fromJson(json), List.of(columns));
            model = known;
        }
        batch.setFeatures(known.transform(HeapRows.features(batch)));
    }
}
