package occam.cli;

import static occam.cli.AnalysisJson.each;
import static occam.cli.AnalysisJson.withCoefficients;

import java.util.function.Function;
import occam.core.compare.Ranked;
import occam.core.fit.Fit;
import occam.core.fit.GivenMatrix;
import occam.core.fit.Solution;
import occam.core.glm.FamilyFit;
import occam.pipeline.CompareOptions;
import occam.pipeline.Comparison;
import occam.pipeline.Hypothesis;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.format.JsonOut;
import occam.report.text.Coefficients;
import occam.report.text.ComparisonText;

/** {@code occam compare}. */
final class CompareCommand extends AnalysisCommand<Comparison> {

    CompareCommand() {
        super(
                "Rank and pool hypotheses about the weights and the noise, or named sets of features.",
                CompareOptions.DEFAULTS,
                FOLD_SEED);
    }

    @Override
    Function<Problem, Comparison> prepare(Invocation call, Function<String, GivenMatrix> matrices) {
        CompareOptions compare = call.over(CompareOptions.DEFAULTS).read(matrices);
        return problem -> Occam.compare(problem, compare);
    }

    @Override
    String text(Comparison comparison, Invocation call) {
        return ComparisonText.of(comparison);
    }

    @Override
    JsonOut json(Comparison comparison, Invocation call) {
        JsonOut json = new JsonOut()
                .put("models", each(comparison.models(), model -> json(model, comparison.best())))
                .put("modelPrior", comparison.options().modelPrior().toString())
                .put("interceptSd", comparison.intercept().sd());
        double dispersion = comparison.best().model().solution() instanceof FamilyFit best ? best.dispersion() : 0;
        return withCoefficients(json, Coefficients.of(comparison), dispersion);
    }

    private static JsonOut json(Ranked<Hypothesis> model, Ranked<Hypothesis> best) {
        Solution fit = model.model().solution();
        JsonOut json = new JsonOut()
                .put("name", model.name())
                .put("weightPrior", fit.options().weightPrior().toString())
                .put("noise", fit.options().noise().toString())
                .put("features", model.model().features())
                .put("target", model.model().target())
                .put("logEvidence", model.model().logEvidence())
                .put("logJacobian", model.model().logJacobian())
                .put("score", model.logEvidence())
                .put("priorProbability", model.priorProbability())
                .put("probability", model.probability())
                .put("logBayesFactor", model.bayesFactor(best).log())
                .put("bayesFactor", model.bayesFactor(best).ratio())
                .put("odds", model.posteriorOdds(best).ratio())
                .put("log10Odds", model.posteriorOdds(best).log10());
        if (fit instanceof Fit gaussian) {
            json.put("noisePrecision", gaussian.noise().precision())
                    .put("noiseParameters", gaussian.noise().parameters());
        }
        return json.put("converged", fit.converged());
    }
}
