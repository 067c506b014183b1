package occam.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import occam.core.Require;
import occam.core.family.ClassForecast;
import occam.core.predict.AverageLine;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.pipeline.model.Model;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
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

    static StructType addClassColumns(StructType schema, ClassifierParams stage) {
        StructType withRaw = Columns.appendIfNamed(schema, stage.getRawPredictionCol(), SQLDataTypes.VectorType());
        StructType withProbability =
                Columns.appendIfNamed(withRaw, stage.getProbabilityCol(), SQLDataTypes.VectorType());
        return Columns.appendIfNamed(withProbability, stage.getPredictionCol(), DataTypes.DoubleType);
    }

    static Dataset<Row> addClasses(Dataset<?> data, OccamClassificationModel stage) {
        Broadcast<Parcel> model = broadcast(data, stage);
        Dataset<Row> output = add(
                data.toDF(),
                stage,
                stage.getRawPredictionCol(),
                SQLDataTypes.VectorType(),
                row -> Vectors.dense(Arrays.stream(byCode(forecast(model, row)))
                        .map(p -> Math.log(Math.max(Double.MIN_NORMAL, p)))
                        .toArray()));
        output = add(
                output,
                stage,
                stage.getProbabilityCol(),
                SQLDataTypes.VectorType(),
                row -> Vectors.dense(byCode(forecast(model, row))));
        return add(output, stage, stage.getPredictionCol(), DataTypes.DoubleType, row ->
                (double) Vectors.dense(byCode(forecast(model, row))).argmax());
    }

    /** The labels are the codes, in increasing order. */
    static int classCount(List<String> labels) {
        return Integer.parseInt(labels.get(labels.size() - 1)) + 1;
    }

    static double[] byCode(Distribution forecast) {
        List<String> labels = ((ClassForecast) forecast).labels();
        double[] probabilities = new double[classCount(labels)];
        for (int c = 0; c < labels.size(); c++) {
            probabilities[Integer.parseInt(labels.get(c))] = forecast.massAt(c);
        }
        return probabilities;
    }

    private static Broadcast<Parcel> broadcast(Dataset<?> data, OccamModel<?> stage) {
        return JavaSparkContext.fromSparkContext(data.sparkSession().sparkContext())
                .broadcast(new Parcel(stage.model().toJson().getBytes(UTF_8)));
    }

    private static Distribution forecast(Broadcast<Parcel> model, Vector row) {
        return model.value()
                .open(Model.class, json -> Model.fromJson(new String(json, UTF_8)))
                .predict(row.toArray());
    }

    private static Dataset<Row> add(
            Dataset<Row> data, OccamModel<?> stage, String name, DataType type, UDF1<Vector, Object> value) {
        InputCheck check = stage.check(stage.model().predictor().usedColumns().stream()
                .mapToInt(j -> j)
                .sorted()
                .toArray());
        UDF1<Vector, @Nullable Object> checked = row -> check.usable(row) == null ? null : value.call(row);
        Column input = Columns.column(stage.input(data.schema()));
        return name.isEmpty()
                ? data
                : data.withColumn(name, functions.udf(checked, type).apply(input));
    }
}
