package occam.spark;

import java.util.List;
import java.util.Map;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.encoding.Missing;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.option.Option;
import occam.pipeline.model.Keep;
import occam.selection.SelectOptions;
import org.apache.spark.ml.param.Param;

/** Gives a stage's parameters their defaults, and reads them as Occam's options. */
final class Settings {
    private Settings() {}

    /** Returns the options that have a parameter of their own. */
    private static Map<Option<?>, Param<?>> params(OccamParams<?> stage) {
        return Map.of(
                SelectOptions.G,
                stage.g(),
                SelectOptions.MODEL_PRIOR,
                stage.modelPrior(),
                FitOptions.ALWAYS,
                stage.always(),
                SelectOptions.MAX_SIZE,
                stage.maxSize(),
                FitOptions.NO_INTERCEPT,
                stage.fitIntercept(),
                SelectOptions.SEARCH,
                stage.search(),
                SelectOptions.TOLERANCE,
                stage.tolerance(),
                SelectOptions.SEED,
                stage.seed());
    }

    @SuppressWarnings("unchecked") // S is the stage's own type
    static <S, T> S set(OccamParams<S> stage, Param<T> param, T value) {
        return (S) stage.set(param, value);
    }

    static void setDefaults(OccamParams<?> stage) {
        SelectOptions usual = SelectOptions.DEFAULTS;
        stage.setDefault(stage.featuresCol(), "features");
        stage.setDefault(stage.labelCol(), "label");
        stage.setDefault(stage.weightCol(), "");
        stage.setDefault(stage.oneHotCols(), new String[0]);
        stage.setDefault(stage.missing(), Missing.DROP.toString());
        stage.setDefault(stage.unseenCol(), "");
        stage.setDefault(stage.strict(), false);
        stage.setDefault(stage.g(), usual.g().toString());
        stage.setDefault(stage.modelPrior(), usual.modelPrior().toString());
        stage.setDefault(stage.always(), new String[0]);
        stage.setDefault(stage.fitIntercept(), usual.intercept());
        stage.setDefault(stage.search(), Words.spelling(usual.search()));
        stage.setDefault(stage.searchOn(), Words.spelling(SparkShards.Place.AUTO));
        stage.setDefault(stage.tolerance(), usual.tolerance());
        stage.setDefault(stage.seed(), usual.seed());
        stage.setDefault(stage.options(), new String[0]);
        if (stage instanceof SelectorParams<?> selector) {
            stage.setDefault(selector.outputCol(), stage.uid() + "__output");
            stage.setDefault(selector.keep(), Keep.BEST.toString());
        }
        if (stage instanceof ClassifierParams<?> classifier) {
            stage.setDefault(classifier.predictionCol(), "prediction");
            stage.setDefault(classifier.probabilityCol(), "probability");
            stage.setDefault(classifier.rawPredictionCol(), "rawPrediction");
            stage.setDefault(classifier.thresholds(), new double[0]);
        }
        if (stage instanceof RegressorParams<?> regressor) {
            stage.setDefault(regressor.predictionCol(), "prediction");
            stage.setDefault(regressor.varianceCol(), "");
            stage.setDefault(regressor.intervalCol(), "");
            stage.setDefault(regressor.level(), 0.95);
        }
    }

    static SelectOptions options(OccamParams<?> stage) {
        SelectOptions options = SelectOptions.DEFAULTS;
        for (Map.Entry<Option<?>, Param<?>> own : params(stage).entrySet()) {
            options = stage.isSet(own.getValue())
                    ? options.with(own.getKey().name(), text(stage.getOrDefault(own.getValue())))
                    : options;
        }
        for (String pair : stage.getOptions()) {
            options = with(stage, options, pair);
        }
        if (!options.noise().equals(Noise.SCALAR)) {
            throw new InvalidInputException(
                    "Spark reduces the rows to statistics, so noise=%s is not available. For known weights, set weightCol.",
                    options.noise());
        }
        return options;
    }

    /** The one switch, fitIntercept, is the opposite of its option. */
    private static String text(Object value) {
        if (value instanceof String[] names) {
            return Words.joined(List.of(names));
        }
        return String.valueOf(value instanceof Boolean intercept ? !intercept : value);
    }

    private static SelectOptions with(OccamParams<?> stage, SelectOptions options, String pair) {
        String[] parts = pair.split("=", 2);
        if (parts.length < 2) {
            throw new InvalidInputException("The option \"%s\" has no value. Write it like min-g=0.", pair);
        }
        String name = Words.resolve("option", parts[0], options.names());
        params(stage).forEach((option, param) -> {
            if (option.name().equals(name)) {
                throw new InvalidInputException(
                        "Set %s with the parameter %s, not among the options.", name, param.name());
            }
        });
        return options.with(name, parts[1]);
    }

    static boolean dropsMissing(OccamParams<?> stage) {
        Missing rule = Missing.parse(stage.getMissing());
        if (rule == Missing.IMPUTE) {
            throw new InvalidInputException(
                    "missing must be drop or fail. To fill in values, put Spark's Imputer first.");
        }
        return rule != Missing.FAIL;
    }

    static SparkShards.Place searchOn(OccamParams<?> stage) {
        return Words.choice("searchOn value", stage.getSearchOn(), SparkShards.Place.class);
    }
}
