package occam.spark;

import org.apache.spark.ml.param.Param;

/** The parameters of {@link OccamClassifier} and its model. A column whose name is empty is not written. */
public interface ClassifierParams extends OccamParams {
    /** The column of the most probable class. */
    default Param<String> predictionCol() {
        return new Param<>(this, "predictionCol", "prediction column name");
    }

    /** Returns the value of {@link #predictionCol}. */
    default String getPredictionCol() {
        return getOrDefault(predictionCol());
    }

    /** The column of vectors with each class's probability at its code. */
    default Param<String> probabilityCol() {
        return new Param<>(this, "probabilityCol", "column name for the probability of each class");
    }

    /** Returns the value of {@link #probabilityCol}. */
    default String getProbabilityCol() {
        return getOrDefault(probabilityCol());
    }

    /** The column of the logarithms of those, which BinaryClassificationEvaluator reads. */
    default Param<String> rawPredictionCol() {
        return new Param<>(this, "rawPredictionCol", "column name for the log probability of each class");
    }

    /** Returns the value of {@link #rawPredictionCol}. */
    default String getRawPredictionCol() {
        return getOrDefault(rawPredictionCol());
    }
}
