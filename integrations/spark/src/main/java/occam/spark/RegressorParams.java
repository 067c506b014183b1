package occam.spark;

import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.Param;

/** The parameters of {@link OccamRegressor} and its model. A column whose name is empty is not written. */
public interface RegressorParams extends OccamParams {
    /** The column of predictive means. */
    default Param<String> predictionCol() {
        return new Param<>(this, "predictionCol", "prediction column name");
    }

    /** Returns the value of {@link #predictionCol}. */
    default String getPredictionCol() {
        return getOrDefault(predictionCol());
    }

    /** The column of predictive variances, noise included. */
    default Param<String> varianceCol() {
        return new Param<>(this, "varianceCol", "column name for the predictive variance, noise included");
    }

    /** Returns the value of {@link #varianceCol}. */
    default String getVarianceCol() {
        return getOrDefault(varianceCol());
    }

    /** The column of predictive intervals, each a struct of {@code lower} and {@code upper}. */
    default Param<String> intervalCol() {
        return new Param<>(this, "intervalCol", "column name for the predictive interval, a struct of lower and upper");
    }

    /** Returns the value of {@link #intervalCol}. */
    default String getIntervalCol() {
        return getOrDefault(intervalCol());
    }

    /** The probability that an interval holds. */
    default DoubleParam level() {
        return new DoubleParam(this, "level", "the probability that a predictive interval holds");
    }

    /** Returns the value of {@link #level}. */
    default double getLevel() {
        return ((Number) getOrDefault(level())).doubleValue();
    }
}
