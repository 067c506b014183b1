package occam.spark;

import java.util.Arrays;
import java.util.List;
import occam.core.InvalidInputException;
import occam.core.family.ClassForecast;
import occam.core.probability.Distribution;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.BinaryAttribute;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A classifier's output columns, with the metadata from which later stages learn the number of classes. */
final class ClassColumns {
    private ClassColumns() {}

    /** Returns how many classes a label's metadata declares, or 0. */
    static int declared(StructField label) {
        Attribute attribute = Attribute.fromStructField(label);
        if (attribute instanceof NominalAttribute nominal
                && nominal.getNumValues().isDefined()) {
            return (Integer) nominal.getNumValues().get();
        }
        return attribute instanceof BinaryAttribute ? 2 : 0;
    }

    /** Takes 0 classes if their number is not yet known. */
    static StructType append(StructType schema, ClassifierParams stage, int classes) {
        thresholds(stage, classes);
        StructType all = schema;
        for (StructField field : List.of(
                vector(stage.getRawPredictionCol(), classes),
                vector(stage.getProbabilityCol(), classes),
                code(stage.getPredictionCol(), classes))) {
            all = field.name().isEmpty() ? all : Columns.append(all, field);
        }
        return all;
    }

    static Dataset<Row> add(Dataset<?> data, OccamClassificationModel stage) {
        Broadcast<Parcel> model = Forecasts.broadcast(data, stage);
        int classes = stage.numClasses();
        double[] thresholds = thresholds(stage, classes);
        Dataset<Row> output = Forecasts.add(
                data.toDF(),
                stage,
                vector(stage.getRawPredictionCol(), classes),
                row -> Vectors.dense(Arrays.stream(byCode(Forecasts.forecast(model, row), classes))
                        .map(p -> Math.log(Math.max(Double.MIN_NORMAL, p)))
                        .toArray()));
        output = Forecasts.add(
                output,
                stage,
                vector(stage.getProbabilityCol(), classes),
                row -> Vectors.dense(byCode(Forecasts.forecast(model, row), classes)));
        return Forecasts.add(
                output,
                stage,
                code(stage.getPredictionCol(), classes),
                row -> choose(byCode(Forecasts.forecast(model, row), classes), thresholds));
    }

    static double[] byCode(Distribution forecast, int classes) {
        List<String> labels = ((ClassForecast) forecast).labels();
        double[] probabilities = new double[classes];
        for (int c = 0; c < labels.size(); c++) {
            probabilities[Integer.parseInt(labels.get(c))] = forecast.massAt(c);
        }
        return probabilities;
    }

    /** A class of probability 0 is never chosen, even at a threshold of 0. */
    static double choose(double[] probabilities, double[] thresholds) {
        double[] ratios = probabilities.clone();
        for (int c = 0; c < thresholds.length; c++) {
            ratios[c] = ratios[c] == 0 ? 0 : ratios[c] / thresholds[c];
        }
        return Vectors.dense(ratios).argmax();
    }

    static double[] thresholds(ClassifierParams stage, int classes) {
        double[] thresholds = stage.getThresholds();
        if (!Arrays.stream(thresholds).allMatch(t -> t >= 0 && Double.isFinite(t))
                || Arrays.stream(thresholds).filter(t -> t == 0).count() > 1) {
            throw new InvalidInputException(
                    "thresholds must be positive numbers, of which one may be 0, not %s.", Arrays.toString(thresholds));
        }
        if (thresholds.length > 0 && classes > 0 && thresholds.length != classes) {
            throw new InvalidInputException(
                    "thresholds has %d values for %d classes. Give one for each.", thresholds.length, classes);
        }
        return thresholds;
    }

    private static StructField vector(String name, int classes) {
        Metadata size =
                classes == 0 || name.isEmpty() ? Metadata.empty() : new AttributeGroup(name, classes).toMetadata();
        return new StructField(name, SQLDataTypes.VectorType(), true, size);
    }

    private static StructField code(String name, int classes) {
        NominalAttribute codes = NominalAttribute.defaultAttr();
        return new StructField(
                name, DataTypes.DoubleType, true, (classes == 0 ? codes : codes.withNumValues(classes)).toMetadata());
    }
}
