package occam.cli;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.ColumnSummary;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.pipeline.Analysis;
import occam.pipeline.format.JsonOut;
import occam.pipeline.validation.Validation;
import occam.report.Formulas;
import occam.report.text.Coefficients;
import occam.report.text.FamilyText;
import occam.report.text.SelectionDetails;

/** What scripts are told of every analysis, and the parts that several share. */
final class AnalysisJson {
    private AnalysisJson() {}

    /** Adds the keys that every command has. */
    static JsonOut complete(JsonOut json, Analysis analysis, Optional<Validation> validation, double openSeconds) {
        json.put("family", analysis.family());
        analysis.response()
                .ifPresent(response ->
                        putResponse(json, response, analysis.encoding().layout()));
        validation.ifPresent(scores -> json.put("validation", validation(scores)));
        JsonOut seconds = new JsonOut()
                .put("read", openSeconds + analysis.readSeconds())
                .put("compute", analysis.computeSeconds());
        return json.put("formulas", new Formulas(analysis.encoding()).all())
                .put("rows", analysis.rows())
                .put("droppedRows", analysis.summary().droppedRows())
                .put("columns", each(analysis.columns(), AnalysisJson::column))
                .put("warnings", analysis.summary().warnings())
                .put("seconds", seconds);
    }

    private static void putResponse(JsonOut json, Response response, Layout layout) {
        if (response.family().hasClasses()) {
            json.put("labels", response.labels());
        }
        if (response.family() == Family.BINOMIAL) {
            json.put("positive", response.labels().get(1));
        }
        List<Role> roles = layout.roles();
        response.trials().forEach(role -> json.put("trials", roles.get(role).column()));
        response.offset().forEach(role -> json.put("offset", roles.get(role).column()));
    }

    private static JsonOut column(ColumnSummary column) {
        return new JsonOut()
                .put("name", column.name())
                .put("use", column.use())
                .put("detail", column.detail())
                .put("missing", column.missing());
    }

    private static JsonOut validation(Validation validation) {
        JsonOut json = new JsonOut()
                .put("folds", validation.folds())
                .put("scheme", validation.scheme())
                .put("rows", validation.rows())
                .put("unscored", validation.unscored())
                .put("outside", validation.outside())
                .put("loss", validation.loss())
                .put("error", validation.forecast().error())
                .put("coverage", validation.forecast().coverage())
                .put("auc", validation.forecast().auc());
        validation
                .keptAlone()
                .ifPresent(score -> json.put("keptError", score.error())
                        .put("keptCoverage", score.coverage())
                        .put("keptAuc", score.auc()));
        return json.put("featurelessError", validation.featurelessError()).put("kept", validation.kept());
    }

    static JsonOut withCoefficients(
            JsonOut json, Layout layout, Distribution intercept, IntFunction<Distribution> coefficient) {
        List<String> columns = layout.columns();
        List<Distribution> all =
                IntStream.range(0, columns.size()).mapToObj(coefficient).toList();
        return json.put("intercept", intercept.mean())
                .put("coefMean", byName(columns, j -> all.get(j).mean()))
                .put("coefSd", byName(columns, j -> all.get(j).sd()))
                .put("coefInterval", byName(columns, j -> ends(all.get(j).interval(SelectionDetails.LEVEL))));
    }

    /** Adds those of a fit or a comparison. Under a family they come with their ratios, and with its dispersion. */
    static JsonOut withCoefficients(JsonOut json, Coefficients all, double dispersion) {
        List<? extends Distribution> intercepts = all.intercepts();
        withCoefficients(json, all.layout(), intercepts.get(0), all.posterior());
        all.analysis().response().ifPresent(response -> {
            json.put("intercept", byClass(response, c -> intercepts.get(c).mean()));
            json.put("interceptSd", byClass(response, c -> intercepts.get(c).sd()));
            putRatios(
                    json, response, all.layout(), j -> all.posterior().apply(j).mean(), dispersion);
        });
        return json;
    }

    static void putRatios(JsonOut json, Response response, Layout layout, IntToDoubleFunction log, double dispersion) {
        String key = FamilyText.measure(response.family()) + "Ratio";
        json.put(key, byName(layout.columns(), j -> Math.exp(log.applyAsDouble(j))));
        if (response.family().hasDispersion()) {
            json.put("dispersion", dispersion);
        }
    }

    static Object byClass(Response response, IntFunction<Double> value) {
        List<String> labels = response.labels();
        return response.outputs() == 1 ? value.apply(0) : byName(labels.subList(1, labels.size()), value);
    }

    static JsonOut noise(Noise form, FittedNoise noise) {
        JsonOut json = new JsonOut().put("form", form.toString()).put("identified", noise.identified());
        noise.described().forEach(json::put);
        return form.kind() == Noise.Kind.ROBUST ? json.put("outliers", noise.outliers()) : json;
    }

    static JsonOut noise(String form, Map<String, Double> parameters) {
        JsonOut json = new JsonOut().put("form", form);
        parameters.forEach(json::put);
        return json;
    }

    static List<Double> ends(Interval interval) {
        return List.of(interval.lower(), interval.upper());
    }

    /** Returns the object that has {@code value(i)} under the name at position i. */
    static JsonOut byName(List<String> names, IntFunction<?> value) {
        JsonOut object = new JsonOut();
        for (int i = 0; i < names.size(); i++) {
            object.put(names.get(i), value.apply(i));
        }
        return object;
    }

    static <T> List<JsonOut> each(List<T> items, Function<T, JsonOut> json) {
        return items.stream().map(json).toList();
    }

    static <T> JsonOut each(Map<String, T> items, Function<T, ?> value) {
        JsonOut object = new JsonOut();
        items.forEach((name, item) -> object.put(name, value.apply(item)));
        return object;
    }
}
