package occam.cli;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.fit.Fit;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.linalg.Matrix;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.report.text.SelectionDetails;

/** A fit for scripts. A precision that the evidence made infinite is null. */
final class FitJson {
    private FitJson() {}

    static Json of(Fit fit) {
        List<String> columns = fit.layout().columns();
        WeightPrior prior = fit.options().weightPrior();
        Json json = new Json()
                .put("logEvidence", fit.logEvidence())
                .put("logLikelihood", fit.logLikelihood())
                .put("logOccamFactor", fit.logOccamFactor())
                .put("score", fit.score())
                .put("weightEnergy", fit.weightEnergy())
                .put("dataEnergy", fit.dataEnergy())
                .put("effectiveParameters", fit.effectiveParameters())
                .put("weightPrior", prior.toString())
                .put(
                        "weightPrecision",
                        prior.kind() == WeightPrior.Kind.SCALAR
                                ? orInfinite(fit.prior().alpha())
                                : Json.byName(
                                        columns, j -> orInfinite(fit.prior().precision(j))));
        fit.prior().alpha().ifPresent(alpha -> json.put("alpha", alpha));
        fit.prior().g().ifPresent(g -> json.put("g", g));
        json.put("noisePrecision", fit.noise().precision())
                .put("noise", noise(fit.options().noise(), fit.noise()));
        return withCoefficients(json, fit.layout(), fit.intercept(), fit::coefficient)
                .put(
                        "coefMaxLikelihood",
                        fit.maximumLikelihood()
                                .map(weights -> Json.byName(columns, weights::get))
                                .orElse(null))
                .put("converged", fit.converged())
                .put("trace", fit.trace());
    }

    static Json noise(Noise form, FittedNoise noise) {
        Json json = new Json().put("form", form.toString()).put("identified", noise.identified());
        noise.parameters().forEach(json::put);
        return form.kind() == Noise.Kind.ROBUST ? json.put("outliers", noise.outliers()) : json;
    }

    static Json withCoefficients(
            Json json, Layout layout, Distribution intercept, IntFunction<? extends Distribution> coefficient) {
        List<String> columns = layout.columns();
        List<Distribution> all = IntStream.range(0, columns.size())
                .<Distribution>mapToObj(coefficient)
                .toList();
        return json.put("intercept", intercept.mean())
                .put("interceptSd", intercept.sd())
                .put("coefMean", Json.byName(columns, j -> all.get(j).mean()))
                .put("coefSd", Json.byName(columns, j -> all.get(j).sd()))
                .put("coefInterval", Json.byName(columns, j -> ends(all.get(j).interval(SelectionDetails.LEVEL))));
    }

    static Json withDetails(Json json, Fit fit) {
        List<String> columns = fit.layout().columns();
        fit.noise().rowPrecisions().ifPresent(precisions -> json.put("rowPrecision", precisions));
        return json.put("featureScale", Json.byName(columns, fit.prior()::scale))
                .put("covariance", byNames(columns, fit.covariance()))
                .put("priorCovariance", byNames(columns, fit.prior().covariance()));
    }

    private static Json byNames(List<String> columns, Matrix matrix) {
        return Json.byName(columns, i -> Json.byName(columns, j -> matrix.get(i, j)));
    }

    private static List<Double> ends(Interval interval) {
        return List.of(interval.lower(), interval.upper());
    }

    private static Object orInfinite(OptionalDouble precision) {
        return precision.orElse(Double.POSITIVE_INFINITY);
    }
}
