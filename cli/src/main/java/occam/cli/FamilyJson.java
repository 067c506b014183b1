package occam.cli;

import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import occam.core.data.Layout;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.fit.WeightPrior;
import occam.core.glm.FamilyFit;
import occam.core.probability.Distribution;
import occam.pipeline.Analysis;
import occam.pipeline.Selection;
import occam.pipeline.format.JsonOut;
import occam.selection.Coefficient;

/** What scripts are told of a yes/no, class or count target. */
final class FamilyJson {
    private FamilyJson() {}

    /** Adds the family and, where it has them, the labels and the offset. */
    static JsonOut withResponse(JsonOut json, Analysis analysis) {
        json.put("family", analysis.family());
        analysis.response().ifPresent(response -> {
            if (response.family().hasClasses()) {
                json.put("labels", response.labels());
            }
            if (response.family() == Family.BINOMIAL) {
                json.put("positive", response.labels().get(1));
            }
            response.trials()
                    .forEach(role -> json.put(
                            "trials",
                            analysis.encoding().layout().roles().get(role).column()));
            response.offset()
                    .forEach(role -> json.put(
                            "offset",
                            analysis.encoding().layout().roles().get(role).column()));
        });
        return json;
    }

    /** Each ratio is that of the models that hold its feature. */
    static void add(JsonOut json, Selection selection, Response response) {
        List<Coefficient> coefficients =
                List.copyOf(selection.average().coefficients().values());
        json.put("intercept", byClass(response, selection.average().intercepts()::get));
        withRatios(
                json,
                response,
                selection.average().layout(),
                j -> coefficients.get(j).meanIfIncluded(),
                selection.dispersion());
    }

    static JsonOut of(FamilyFit fit) {
        Map<String, Double> alphas = fit.weightPrecisions();
        List<String> columns = fit.products().layout().columns();
        JsonOut json = new JsonOut()
                .put("logEvidence", fit.logEvidence())
                .put("logLikelihood", fit.logLikelihood())
                .put("logOccamFactor", fit.logEvidence() - fit.logLikelihood())
                .put("score", fit.score())
                .put("effectiveParameters", fit.effectiveParameters())
                .put("weightPrior", fit.options().weightPrior().toString())
                .put(
                        "weightPrecision",
                        fit.options().weightPrior().equals(WeightPrior.DIAGONAL)
                                ? AnalysisCommand.byName(columns, j -> alphas.get(columns.get(j)))
                                : alphas.values().stream().findFirst().orElse(null));
        if (fit.response().family() == Family.ORDINAL) {
            json.put("cuts", fit.cuts());
        }
        fit.g().ifPresent(g -> json.put("g", g));
        json.put("noise", SelectJson.noise(fit.options().noise().toString(), fit.noiseParameters()));
        return withCoefficients(json, fit, fit.intercepts(), fit::coefficient).put("converged", fit.converged());
    }

    /** Adds coefficients, which may be pooled over fits like this one. */
    static JsonOut withCoefficients(
            JsonOut json,
            FamilyFit fit,
            List<? extends Distribution> intercepts,
            IntFunction<? extends Distribution> coefficient) {
        AnalysisCommand.withCoefficients(json, fit.layout(), intercepts.get(0), coefficient)
                .put("intercept", byClass(fit.response(), c -> intercepts.get(c).mean()))
                .put(
                        "interceptSd",
                        byClass(fit.response(), c -> intercepts.get(c).sd()));
        return withRatios(
                json, fit.response(), fit.layout(), j -> coefficient.apply(j).mean(), fit.dispersion());
    }

    private static JsonOut withRatios(
            JsonOut json, Response response, Layout layout, IntToDoubleFunction log, double dispersion) {
        json.put(
                response.family().hasOdds() ? "oddsRatio" : "rateRatio",
                AnalysisCommand.byName(layout.columns(), j -> Math.exp(log.applyAsDouble(j))));
        return response.family().hasDispersion() ? json.put("dispersion", dispersion) : json;
    }

    private static Object byClass(Response response, IntFunction<Double> value) {
        return response.outputs() == 1
                ? value.apply(0)
                : AnalysisCommand.byName(
                        response.labels().subList(1, response.labels().size()), value);
    }
}
