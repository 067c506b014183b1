package occam.cli;

import java.util.List;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.FittedNoise;
import occam.core.fit.GivenMatrix;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.linalg.Matrix;
import occam.core.option.Option;
import occam.core.option.Topic;
import occam.core.predict.LinearPredictor;
import occam.pipeline.MixedRegression;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.pipeline.format.JsonOut;
import occam.report.text.FitText;

/** {@code occam fit}. In its JSON, a precision that the evidence made infinite is null. */
final class FitCommand extends AnalysisCommand<Regression> {
    private static final Option<Boolean> DETAILS =
            Option.flag(Topic.OUTPUT, "details").meaning("With --json, add the covariances and each row's precision");

    FitCommand() {
        super(
                "Fit one regression, with its hyperparameters chosen by the evidence.",
                FitOptions.DEFAULTS,
                DETAILS,
                FOLD_SEED);
    }

    @Override
    Function<Problem, Regression> prepare(Invocation call, Function<String, GivenMatrix> matrices) {
        FitOptions fit = call.over(FitOptions.DEFAULTS).read(matrices);
        return problem -> Occam.fit(problem, fit);
    }

    @Override
    String text(Regression regression, Invocation call) {
        return FitText.of(regression);
    }

    @Override
    JsonOut json(Regression regression, Invocation call) {
        if (regression.familyFit().isPresent()) {
            if (call.get(DETAILS)) {
                throw new InvalidInputException(
                        "--details is for a gaussian target. Leave it out: --save keeps the covariances.");
            }
            return FamilyJson.of(regression.familyFit().get());
        }
        if (regression.mixed().isPresent()) {
            return json(regression, regression.mixed().get());
        }
        Fit fit = regression.fit();
        List<String> columns = fit.layout().columns();
        WeightPrior prior = fit.options().weightPrior();
        JsonOut json = new JsonOut()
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
                                ? (Object) fit.prior().alpha().orElse(Double.POSITIVE_INFINITY)
                                : byName(columns, j -> fit.prior().precision(j).orElse(Double.POSITIVE_INFINITY)));
        fit.prior().alpha().ifPresent(alpha -> json.put("alpha", alpha));
        fit.prior().g().ifPresent(g -> json.put("g", g));
        json.put("noisePrecision", fit.noise().precision())
                .put("noise", noise(fit.options().noise(), fit.noise()));
        withCoefficients(json.put("interceptSd", fit.intercept().sd()), fit.layout(), fit.intercept(), fit::coefficient)
                .put(
                        "coefMaxLikelihood",
                        fit.maximumLikelihood()
                                .map(weights -> byName(columns, weights::get))
                                .orElse(null))
                .put("converged", fit.converged())
                .put("trace", fit.trace());
        return call.get(DETAILS) ? withDetails(json, fit) : json;
    }

    /** No one precision stands for the mixed prior. */
    private static JsonOut json(Regression regression, MixedRegression mixed) {
        LinearPredictor weights = regression.weights();
        Noise form = mixed.options().noise();
        JsonOut json = new JsonOut()
                .put("logEvidence", mixed.logEvidence())
                .put("exact", mixed.fit().isExact())
                .put("weightPrior", mixed.options().weightPrior().toString())
                .put("weightPrecision", null)
                .put("largeEffects", mixed.fit().largeEffects())
                .put("backgroundShare", mixed.fit().backgroundShare())
                .put("noisePrecision", 1 / weights.noiseVariance())
                .put(
                        "noise",
                        mixed.noise()
                                .map(shape -> noise(form, shape))
                                .orElseGet(() -> new JsonOut().put("form", form.toString())))
                .put("interceptSd", weights.intercept().sd());
        return withCoefficients(json, regression.encoding().layout(), weights.intercept(), weights::coefficient)
                .put("converged", regression.converged());
    }

    static JsonOut noise(Noise form, FittedNoise noise) {
        JsonOut json = new JsonOut().put("form", form.toString()).put("identified", noise.identified());
        noise.described().forEach(json::put);
        return form.kind() == Noise.Kind.ROBUST ? json.put("outliers", noise.outliers()) : json;
    }

    private static JsonOut withDetails(JsonOut json, Fit fit) {
        List<String> columns = fit.layout().columns();
        fit.noise().rowPrecisions().ifPresent(precisions -> json.put("rowPrecision", precisions));
        return json.put("featureScale", byName(columns, fit.prior()::scale))
                .put("covariance", byNames(columns, fit.covariance()))
                .put("priorCovariance", byNames(columns, fit.prior().covariance()));
    }

    private static JsonOut byNames(List<String> columns, Matrix matrix) {
        return byName(columns, i -> byName(columns, j -> matrix.get(i, j)));
    }
}
