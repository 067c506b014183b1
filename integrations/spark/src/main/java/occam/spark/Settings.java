package occam.spark;

import java.util.List;
import java.util.Map;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.encoding.Missing;
import occam.core.fit.Noise;
import occam.pipeline.model.Keep;
import occam.selection.SelectOptions;

/** Gives a stage's parameters their defaults, and reads them as Occam's options. */
final class Settings {
    /** Options that have a parameter of their own, which would silently overrule them. */
    private static final Map<String, String> HAVE_PARAMS = Map.ofEntries(
            Map.entry("g", "g"),
            Map.entry("model-prior", "modelPrior"),
            Map.entry("always", "always"),
            Map.entry("max-size", "maxSize"),
            Map.entry("no-intercept", "fitIntercept"),
            Map.entry("search", "search"),
            Map.entry("tolerance", "tolerance"),
            Map.entry("seed", "seed"));

    private Settings() {}

    static void setDefaults(OccamParams stage) {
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
        if (stage instanceof SelectorParams selector) {
            stage.setDefault(selector.outputCol(), stage.uid() + "__output");
            stage.setDefault(selector.keep(), Keep.BEST.toString());
        }
        if (stage instanceof RegressorParams regressor) {
            stage.setDefault(regressor.predictionCol(), "prediction");
            stage.setDefault(regressor.varianceCol(), "");
            stage.setDefault(regressor.intervalCol(), "");
            stage.setDefault(regressor.level(), 0.95);
        }
    }

    static SelectOptions options(OccamParams stage) {
        SelectOptions options = SelectOptions.DEFAULTS
                .with("g", stage.getG())
                .with("model-prior", stage.getModelPrior())
                .withAlways(List.of(stage.getAlways()))
                .withIntercept(stage.getFitIntercept())
                .with("search", stage.getSearch())
                .withTolerance(stage.getTolerance())
                .withSeed(stage.getSeed());
        if (stage.isDefined(stage.maxSize())) {
            options = options.withMaxSize(stage.getMaxSize());
        }
        for (String pair : stage.getOptions()) {
            options = with(options, pair);
        }
        if (!options.noise().equals(Noise.SCALAR)) {
            throw new InvalidInputException(
                    "Spark reduces the rows to statistics, so noise=%s is not available. For known weights, set weightCol.",
                    options.noise());
        }
        return options;
    }

    private static SelectOptions with(SelectOptions options, String pair) {
        String[] parts = pair.split("=", 2);
        if (parts.length < 2) {
            throw new InvalidInputException("The option \"%s\" has no value. Write it like min-g=0.", pair);
        }
        String name = Words.resolve("option", parts[0], SelectOptions.optionNames());
        if (HAVE_PARAMS.containsKey(name)) {
            throw new InvalidInputException(
                    "Set %s with the parameter %s, not among the options.", name, HAVE_PARAMS.get(name));
        }
        return options.with(name, parts[1]);
    }

    static boolean dropsMissing(OccamParams stage) {
        Missing rule = Missing.parse(stage.getMissing());
        if (rule == Missing.IMPUTE) {
            throw new InvalidInputException(
                    "missing must be drop or fail. To fill in values, put Spark's Imputer first.");
        }
        return rule == Missing.DROP;
    }

    static SparkShards.Place searchOn(OccamParams stage) {
        return Words.choice("searchOn value", stage.getSearchOn(), SparkShards.Place.class);
    }
}
