package occam.spark;

import org.apache.spark.ml.param.Param;

/**
 * The parameters of {@link OccamSelector} and its model.
 *
 * @param <S> the stage's own type
 */
public interface SelectorParams<S> extends OccamParams<S> {
    /** The vector column of the features that are kept. */
    default Param<String> outputCol() {
        return new Param<>(this, "outputCol", "output column name");
    }

    /** Returns the value of {@link #outputCol}. */
    default String getOutputCol() {
        return getOrDefault(outputCol());
    }

    /** Sets {@link #outputCol}. */
    default S setOutputCol(String name) {
        return Settings.set(this, outputCol(), name);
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

    /** Sets {@link #keep}. */
    default S setKeep(String rule) {
        return Settings.set(this, keep(), rule);
    }
}
