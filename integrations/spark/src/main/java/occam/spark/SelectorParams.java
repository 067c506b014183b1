package occam.spark;

import org.apache.spark.ml.param.Param;

/** The parameters of {@link OccamSelector} and its model. */
public interface SelectorParams extends OccamParams {
    /** The vector column of the features that are kept. */
    default Param<String> outputCol() {
        return new Param<>(this, "outputCol", "output column name");
    }

    /** Returns the value of {@link #outputCol}. */
    default String getOutputCol() {
        return getOrDefault(outputCol());
    }

    /** Which features are kept. */
    default Param<String> keep() {
        return new Param<>(
                this, "keep", "best, relevant, probability:P, gain:G or top:K; several may be joined by commas");
    }

    /** Returns the value of {@link #keep}. */
    default String getKeep() {
        return getOrDefault(keep());
    }
}
