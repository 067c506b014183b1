package occam.cli;

import java.util.ArrayList;
import java.util.List;
import occam.core.compare.Ranked;
import occam.core.fit.Fit;
import occam.pipeline.CompareOptions;
import occam.pipeline.Comparison;
import occam.pipeline.Hypothesis;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.report.text.ComparisonText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code occam compare}. */
@Command(description = "Rank and pool hypotheses about the weights and the noise, or named sets of features.")
final class CompareCommand extends AnalysisCommand<Comparison> {
    @Option(
            names = "--weight-prior",
            paramLabel = "FORM",
            description = FitFlags.WEIGHT_PRIORS + "; may repeat (default: the first three).")
    private List<String> weightPriors = new ArrayList<>();

    @Option(
            names = "--noise",
            paramLabel = "FORM",
            description = FitFlags.NOISES + "; may repeat (default: scalar, robust and ar1).")
    private List<String> noises = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "NAME=COLS",
            description = "A set of features; may repeat. By default sets are scored as select scores them.")
    private List<String> sets = new ArrayList<>();

    @Option(
            names = "--model-prior",
            paramLabel = "PRIOR",
            description = "uniform (default), parsimony, favour:NAME=P, weights:W,W or one of select's.")
    private String modelPrior = "uniform";

    @Mixin
    private FitFlags flags = new FitFlags();

    @Override
    Comparison analyse(Problem problem) {
        CompareOptions options = CompareOptions.DEFAULTS
                .with("weight-prior", String.join(";", weightPriors))
                .with("noise", String.join(";", noises))
                .with("set", String.join(";", sets))
                .with("model-prior", modelPrior);
        return Occam.compare(
                problem, flags.applyTo(options, CompareOptions::with).read(this::matrix));
    }

    @Override
    String text(Comparison comparison) {
        return ComparisonText.of(comparison);
    }

    @Override
    Json json(Comparison comparison) {
        Json json = new Json()
                .put(
                        "models",
                        comparison.models().stream()
                                .map(model -> json(model, comparison.best()))
                                .toList())
                .put("modelPrior", comparison.options().modelPrior().toString());
        return FitJson.withCoefficients(json, comparison.layout(), comparison.intercept(), comparison::coefficient);
    }

    private static Json json(Ranked<Hypothesis> model, Ranked<Hypothesis> best) {
        Fit fit = model.model().fit();
        return new Json()
                .put("name", model.name())
                .put("weightPrior", fit.options().weightPrior().toString())
                .put("noise", fit.options().noise().toString())
                .put("features", model.model().features())
                .put("logEvidence", fit.logEvidence())
                .put("score", model.logEvidence())
                .put("priorProbability", model.priorProbability())
                .put("probability", model.probability())
                .put("logBayesFactor", model.bayesFactor(best).log())
                .put("bayesFactor", model.bayesFactor(best).ratio())
                .put("odds", model.posteriorOdds(best).ratio())
                .put("log10Odds", model.posteriorOdds(best).log10())
                .put("noisePrecision", fit.noise().precision())
                .put("noiseParameters", fit.noise().parameters())
                .put("converged", fit.converged());
    }
}
