package occam.spark;

import occam.core.fit.FitOptions;
import occam.selection.SelectOptions;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/**
 * The parameters of every Occam stage. Each is made when asked for, since Spark compares them by owner and name.
 *
 * @param <S> the stage's own type
 */
public interface OccamParams<S> extends Params {
    /** The vector column of candidate features. */
    default Param<String> featuresCol() {
        return new Param<>(this, "featuresCol", "features column name");
    }

    /** Returns the value of {@link #featuresCol}. */
    default String getFeaturesCol() {
        return getOrDefault(featuresCol());
    }

    /** Sets {@link #featuresCol}. */
    default S setFeaturesCol(String name) {
        return Settings.set(this, featuresCol(), name);
    }

    /** The numeric column to explain. */
    default Param<String> labelCol() {
        return new Param<>(this, "labelCol", "label column name");
    }

    /** Returns the value of {@link #labelCol}. */
    default String getLabelCol() {
        return getOrDefault(labelCol());
    }

    /** The column to which a row's noise precision is proportional; empty if all rows count alike. */
    default Param<String> weightCol() {
        return new Param<>(this, "weightCol", "weight column name; if empty, all rows count alike");
    }

    /** Returns the value of {@link #weightCol}. */
    default String getWeightCol() {
        return getOrDefault(weightCol());
    }

    /** The one-hot columns that were assembled into the features, each of which enters or leaves a model whole. */
    default StringArrayParam oneHotCols() {
        return new StringArrayParam(this, "oneHotCols", "assembled one-hot columns that enter or leave a model whole");
    }

    /** Returns the value of {@link #oneHotCols}. */
    default String[] getOneHotCols() {
        return getOrDefault(oneHotCols()).clone();
    }

    /** What becomes of a row with a null or a NaN: {@code drop} or {@code fail}. */
    default Param<String> missing() {
        return new Param<>(this, "missing", "a row with a null or NaN: drop (its output is null) or fail");
    }

    /** Returns the value of {@link #missing}. */
    default String getMissing() {
        return getOrDefault(missing());
    }

    /** Sets {@link #missing}. */
    default S setMissing(String rule) {
        return Settings.set(this, missing(), rule);
    }

    /** The column that says whether a row has a level that training did not see; empty if it is not written. */
    default Param<String> unseenCol() {
        return new Param<>(this, "unseenCol", "column name for whether a row has a level that training did not see");
    }

    /** Returns the value of {@link #unseenCol}. */
    default String getUnseenCol() {
        return getOrDefault(unseenCol());
    }

    /** Sets {@link #unseenCol}. */
    default S setUnseenCol(String name) {
        return Settings.set(this, unseenCol(), name);
    }

    /** Whether a model refuses a row with a level that training did not see. */
    default BooleanParam strict() {
        return new BooleanParam(this, "strict", "whether a level that training did not see is an error");
    }

    /** Returns the value of {@link #strict}. */
    default boolean getStrict() {
        return (Boolean) getOrDefault(strict());
    }

    /** Sets {@link #strict}. */
    default S setStrict(boolean refuses) {
        return Settings.set(this, strict(), refuses);
    }

    /** How Zellner's g is chosen. */
    default Param<String> g() {
        return new Param<>(this, "g", SelectOptions.G.help());
    }

    /** Returns the value of {@link #g}. */
    default String getG() {
        return getOrDefault(g());
    }

    /** The prior over subsets. */
    default Param<String> modelPrior() {
        return new Param<>(this, "modelPrior", SelectOptions.MODEL_PRIOR.help());
    }

    /** Returns the value of {@link #modelPrior}. */
    default String getModelPrior() {
        return getOrDefault(modelPrior());
    }

    /** The features that are in every model. */
    default StringArrayParam always() {
        return new StringArrayParam(this, "always", FitOptions.ALWAYS.help());
    }

    /** Returns the value of {@link #always}. */
    default String[] getAlways() {
        return getOrDefault(always()).clone();
    }

    /** The most features in a model; unset for no limit. */
    default IntParam maxSize() {
        return new IntParam(this, "maxSize", SelectOptions.MAX_SIZE.help());
    }

    /** Returns the value of {@link #maxSize}. */
    default int getMaxSize() {
        return ((Number) getOrDefault(maxSize())).intValue();
    }

    /** Whether every model has an intercept. */
    default BooleanParam fitIntercept() {
        return new BooleanParam(this, "fitIntercept", "whether to fit an intercept term");
    }

    /** Returns the value of {@link #fitIntercept}. */
    default boolean getFitIntercept() {
        return (Boolean) getOrDefault(fitIntercept());
    }

    /** How the subsets are searched. */
    default Param<String> search() {
        return new Param<>(this, "search", SelectOptions.SEARCH.help());
    }

    /** Returns the value of {@link #search}. */
    default String getSearch() {
        return getOrDefault(search());
    }

    /** Where the subsets are searched, which changes the answer only under a time limit. */
    default Param<String> searchOn() {
        return new Param<>(this, "searchOn", "driver, executors, or auto to move there once the search proves long");
    }

    /** Returns the value of {@link #searchOn}. */
    default String getSearchOn() {
        return getOrDefault(searchOn());
    }

    /** The error allowed on a probability. */
    default DoubleParam tolerance() {
        return new DoubleParam(this, "tolerance", SelectOptions.TOLERANCE.help());
    }

    /** Returns the value of {@link #tolerance}. */
    default double getTolerance() {
        return ((Number) getOrDefault(tolerance())).doubleValue();
    }

    /** The seed of a sampled search. */
    default LongParam seed() {
        return new LongParam(this, "seed", SelectOptions.SEED.help());
    }

    /** Returns the value of {@link #seed}. */
    default long getSeed() {
        return ((Number) getOrDefault(seed())).longValue();
    }

    /** Any other options of {@code occam select}, each as {@code name=value}. */
    default StringArrayParam options() {
        return new StringArrayParam(this, "options", "other options of occam select, each as name=value");
    }

    /** Returns the value of {@link #options}. */
    default String[] getOptions() {
        return getOrDefault(options()).clone();
    }
}
