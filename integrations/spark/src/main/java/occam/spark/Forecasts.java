package occam.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import occam.core.Require;
import occam.core.predict.AverageLine;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.pipeline.model.Model;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Adds a model's output columns. A regression's mean needs only one line; the others need every model that is averaged. */
final class Forecasts {
    private static final StructType INTERVAL =
            new StructType().add("lower", DataTypes.DoubleType).add("upper", DataTypes.DoubleType);

    private Forecasts() {}

    static StructType addColumns(StructType schema, RegressorParams stage) {
        level(stage);
        StructType withMean = Columns.appendIfNamed(schema, stage.getPredictionCol(), DataTypes.DoubleType);
        StructType withVariance = Columns.appendIfNamed(withMean, stage.getVarianceCol(), DataTypes.DoubleType);
        return Columns.appendIfNamed(withVariance, stage.getIntervalCol(), INTERVAL);
    }

    private static double level(RegressorParams stage) {
        return Require.fraction("level", stage.getLevel());
    }

    static Dataset<Row> add(Dataset<?> data, OccamRegressionModel stage) {
        AverageLine line = stage.line();
        Dataset<Row> output =
                add(data.toDF(), stage, stage.getPredictionCol(), DataTypes.DoubleType, row -> line.at(row::apply));
        String variance = stage.getVarianceCol();
        String interval = stage.getIntervalCol();
        if (!variance.isEmpty() || !interval.isEmpty()) {
            Broadcast<Parcel> model = broadcast(data, stage);
            double level = level(stage);
            output = add(
                    output,
                    stage,
                    variance,
                    DataTypes.DoubleType,
                    row -> forecast(model, row).variance());
            output = add(output, stage, interval, INTERVAL, row -> {
                Interval range = forecast(model, row).interval(level);
                return RowFactory.create(range.lower(), range.upper());
            });
        }
        return output;
    }

    static Broadcast<Parcel> broadcast(Dataset<?> data, OccamModel<?> stage) {
        return JavaSparkContext.fromSparkContext(data.sparkSession().sparkContext())
                .broadcast(new Parcel(stage.model().toJson().getBytes(UTF_8)));
    }

    static Distribution forecast(Broadcast<Parcel> model, Vector row) {
        return model.value()
                .open(Model.class, json -> Model.fromJson(new String(json, UTF_8)))
                .predict(row.toArray());
    }

    private static Dataset<Row> add(
            Dataset<Row> data, OccamModel<?> stage, String name, DataType type, UDF1<Vector, Object> value) {
        return add(data, stage, DataTypes.createStructField(name, type, true), value);
    }

    static Dataset<Row> add(Dataset<Row> data, OccamModel<?> stage, StructField field, UDF1<Vector, Object> value) {
        String name = field.name();
        InputCheck check = stage.check(stage.model().predictor().usedColumns().stream()
                .mapToInt(j -> j)
                .sorted()
                .toArray());
        UDF1<Vector, @Nullable Object> checked = row -> {
            Vector read = check.usable(row);
            return read == null ? null : value.call(read);
        };
        Column input = Columns.column(stage.input(data.schema()));
        return name.isEmpty()
                ? data
                : data.withColumn(
                        name,
                        functions.udf(checked, field.dataType()).apply(input).as(name, field.metadata()));
    }
}
