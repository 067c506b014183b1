package occam.spark;

import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.Param;

/**
 * The parameters of {@link OccamClassifier} and its model. A column whose name is empty is not written.
 *
 * @param <S> the stage's own type
 */
public interface ClassifierParams<S> extends OccamParams<S> {
    /** The column of the predicted class. */
    default Param<String> predictionCol() {
        return new Param<>(this, "predictionCol", "prediction column name");
    }

    /** Returns the value of {@link #predictionCol}. */
    default String getPredictionCol() {
        return getOrDefault(predictionCol());
    }

    /** Sets {@link #predictionCol}. */
    default S setPredictionCol(String name) {
        return Settings.set(this, predictionCol(), name);
    }

    /** The column of vectors with each class's probability at its code. */
    default Param<String> probabilityCol() {
        return new Param<>(this, "probabilityCol", "column name for the probability of each class");
    }

    /** Returns the value of {@link #probabilityCol}. */
    default String getProbabilityCol() {
        return getOrDefault(probabilityCol());
    }

    /** Sets {@link #probabilityCol}. */
    default S setProbabilityCol(String name) {
        return Settings.set(this, probabilityCol(), name);
    }

    /** The column of the logarithms of those, which BinaryClassificationEvaluator reads. */
    default Param<String> rawPredictionCol() {
        return new Param<>(this, "rawPredictionCol", "column name for the log probability of each class");
    }

    /** Returns the value of {@link #rawPredictionCol}. */
    default String getRawPredictionCol() {
        return getOrDefault(rawPredictionCol());
    }

    /** Sets {@link #rawPredictionCol}. */
    default S setRawPredictionCol(String name) {
        return Settings.set(this, rawPredictionCol(), name);
    }

    /** One for each class, or none. The prediction is the class whose probability is largest against its threshold. */
    default DoubleArrayParam thresholds() {
        return new DoubleArrayParam(
                this, "thresholds", "the class with the largest probability / threshold is predicted");
    }

    /** Returns the value of {@link #thresholds}. */
    default double[] getThresholds() {
        return getOrDefault(thresholds()).clone();
    }

    /** Sets {@link #thresholds}. */
    default S setThresholds(double... values) {
        return Settings.set(this, thresholds(), values.clone());
    }
}
