package occam.cli;

import static occam.cli.AnalysisJson.byName;
import static occam.cli.AnalysisJson.noise;
import static occam.cli.AnalysisJson.withCoefficients;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.family.Family;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.FittedPrior;
import occam.core.fit.GivenMatrix;
import occam.core.fit.Noise;
import occam.core.fit.Solution;
import occam.core.fit.WeightPrior;
import occam.core.glm.FamilyFit;
import occam.core.linalg.Matrix;
import occam.core.option.Option;
import occam.core.option.Topic;
import occam.pipeline.MixedRegression;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.pipeline.format.JsonOut;
import occam.report.text.Coefficients;
import occam.report.text.FitText;
import occam.selection.forecast.MixedFit;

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
        Coefficients coefficients = Coefficients.of(regression);
        if (regression.familyFit().isPresent()) {
            if (call.get(DETAILS)) {
                throw new InvalidInputException(
                        "--details is for a gaussian target. Leave it out: --save keeps the covariances.");
            }
            return json(regression.familyFit().get(), coefficients);
        }
        if (regression.mixed().isPresent()) {
            return json(regression.mixed().get(), coefficients).put("converged", regression.converged());
        }
        JsonOut json = json(regression.fit(), coefficients);
        return call.get(DETAILS) ? withDetails(json, regression.fit()) : json;
    }

    private static JsonOut evidence(Solution fit, double logLikelihood) {
        return new JsonOut()
                .put("logEvidence", fit.logEvidence())
                .put("logLikelihood", logLikelihood)
                .put("logOccamFactor", fit.logEvidence() - logLikelihood)
                .put("score", fit.score());
    }

    private static JsonOut json(Fit fit, Coefficients coefficients) {
        List<String> columns = fit.layout().columns();
        FittedPrior prior = fit.prior();
        Object precision = fit.options().weightPrior().kind() == WeightPrior.Kind.SCALAR
                ? (Object) prior.alpha().orElse(Double.POSITIVE_INFINITY)
                : byName(columns, j -> prior.precision(j).orElse(Double.POSITIVE_INFINITY));
        JsonOut json = evidence(fit, fit.logLikelihood())
                .put("weightEnergy", fit.weightEnergy())
                .put("dataEnergy", fit.dataEnergy())
                .put("effectiveParameters", fit.effectiveParameters())
                .put("weightPrior", fit.options().weightPrior().toString())
                .put("weightPrecision", precision);
        prior.alpha().ifPresent(alpha -> json.put("alpha", alpha));
        prior.g().ifPresent(g -> json.put("g", g));
        json.put("noisePrecision", fit.noise().precision())
                .put("noise", noise(fit.options().noise(), fit.noise()))
                .put("interceptSd", fit.intercept().sd());
        Optional<JsonOut> likeliest = fit.maximumLikelihood().map(weights -> byName(columns, weights::get));
        return withCoefficients(json, coefficients, 0)
                .put("coefMaxLikelihood", likeliest.orElse(null))
                .put("converged", fit.converged())
                .put("trace", fit.trace());
    }

    private static JsonOut json(FamilyFit fit, Coefficients coefficients) {
        Map<String, Double> alphas = fit.weightPrecisions();
        List<String> columns = fit.products().layout().columns();
        Object precision = fit.options().weightPrior().equals(WeightPrior.DIAGONAL)
                ? byName(columns, j -> alphas.get(columns.get(j)))
                : alphas.values().stream().findFirst().orElse(null);
        JsonOut json = evidence(fit, fit.logLikelihood())
                .put("effectiveParameters", fit.effectiveParameters())
                .put("weightPrior", fit.options().weightPrior().toString())
                .put("weightPrecision", precision);
        if (fit.response().family() == Family.ORDINAL) {
            json.put("cuts", fit.cuts());
        }
        fit.g().ifPresent(g -> json.put("g", g));
        json.put("noise", noise(fit.options().noise().toString(), fit.noiseParameters()));
        return withCoefficients(json, coefficients, fit.dispersion()).put("converged", fit.converged());
    }

    /** No one precision stands for the mixed prior. */
    private static JsonOut json(MixedRegression mixed, Coefficients coefficients) {
        MixedFit fit = mixed.fit();
        Noise form = mixed.options().noise();
        JsonOut json = new JsonOut()
                .put("logEvidence", mixed.logEvidence())
                .put("exact", fit.isExact())
                .put("weightPrior", mixed.options().weightPrior().toString())
                .put("weightPrecision", null)
                .put("largeEffects", fit.largeEffects())
                .put("backgroundShare", fit.backgroundShare())
                .put("noisePrecision", 1 / fit.posterior().noiseVariance())
                .put("noise", mixed.noise().map(shape -> noise(form, shape)).orElse(noise(form.toString(), Map.of())))
                .put("interceptSd", fit.posterior().intercept().sd());
        return withCoefficients(json, coefficients, 0);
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
