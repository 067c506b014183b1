package occam.spark;

import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.Param;

/**
 * The parameters of {@link OccamRegressor} and its model. A column whose name is empty is not written.
 *
 * @param <S> the stage's own type
 */
public interface RegressorParams<S> extends OccamParams<S> {
    /** The column of predictive means. */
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

    /** The column of predictive variances, noise included. */
    default Param<String> varianceCol() {
        return new Param<>(this, "varianceCol", "column name for the predictive variance, noise included");
    }

    /** Returns the value of {@link #varianceCol}. */
    default String getVarianceCol() {
        return getOrDefault(varianceCol());
    }

    /** Sets {@link #varianceCol}. */
    default S setVarianceCol(String name) {
        return Settings.set(this, varianceCol(), name);
    }

    /** The column of predictive intervals, each a struct of {@code lower} and {@code upper}. */
    default Param<String> intervalCol() {
        return new Param<>(this, "intervalCol", "column name for the predictive interval, a struct of lower and upper");
    }

    /** Returns the value of {@link #intervalCol}. */
    default String getIntervalCol() {
        return getOrDefault(intervalCol());
    }

    /** Sets {@link #intervalCol}. */
    default S setIntervalCol(String name) {
        return Settings.set(this, intervalCol(), name);
    }

    /** The probability that an interval holds. */
    default DoubleParam level() {
        return new DoubleParam(this, "level", "the probability that a predictive interval holds");
    }

    /** Returns the value of {@link #level}. */
    default double getLevel() {
        return ((Number) getOrDefault(level())).doubleValue();
    }

    /** Sets {@link #level}. */
    default S setLevel(double probability) {
        return Settings.set(this, level(), probability);
    }
}
