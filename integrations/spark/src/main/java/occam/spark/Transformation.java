package occam.spark;

import java.util.Collection;
import occam.core.probability.Distribution;
import occam.pipeline.model.Model;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Adds a model's output columns to a DataFrame, each a function of the features that a row has in training's order. */
final class Transformation {
    private final OccamModel<?> stage;
    private final StructType schema;
    private final StructField input;
    private Dataset<Row> data;
    private @Nullable Broadcast<Model> sent;

    Transformation(OccamModel<?> stage, Dataset<?> data) {
        this.stage = stage;
        this.schema = stage.transformSchema(data.schema());
        this.input = Columns.vector(data.schema(), stage.getFeaturesCol());
        this.data = data.toDF();
    }

    /** Adds a column unless its name is empty. A row that lacks one of the needed features has no value in it. */
    void add(String name, Collection<Integer> needed, UDF1<Vector, Object> value) {
        if (!name.isEmpty()) {
            InputCheck check =
                    stage.check(needed.stream().mapToInt(j -> j).sorted().toArray());
            data = Columns.with(data, schema.apply(name), input, row -> {
                Vector read = check.usable(row);
                return read == null ? null : value.call(read);
            });
        }
    }

    /** Adds a function of the whole forecast, for which the executors are sent every model that is averaged. */
    void addForecast(String name, UDF1<Distribution, Object> value) {
        if (!name.isEmpty()) {
            JavaSparkContext context =
                    JavaSparkContext.fromSparkContext(data.sparkSession().sparkContext());
            Broadcast<Model> model = sent == null ? context.broadcast(stage.model()) : sent;
            sent = model;
            add(
                    name,
                    stage.model().predictor().usedColumns(),
                    row -> value.call(model.value().predict(row.toArray())));
        }
    }

    Dataset<Row> result() {
        return data;
    }
}
