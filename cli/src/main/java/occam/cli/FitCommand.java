package occam.cli;

import java.util.function.Function;
import occam.core.fit.FitOptions;
import occam.core.fit.GivenMatrix;
import occam.core.option.Option;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.report.text.FitText;

/** {@code occam fit}. */
final class FitCommand extends AnalysisCommand<Regression> {
    private static final Option<Boolean> DETAILS = new Option<>(
            Topic.OUTPUT, "details", Syntax.flag(), false, "With --json, add the covariances and each row's precision");

    FitCommand() {
        super(
                "Fit one regression, with its hyperparameters chosen by the evidence.",
                FitOptions.DEFAULTS,
                DETAILS,
                UNUSED_SEED);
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
    Json json(Regression regression, Invocation call) {
        Json json = FitJson.of(regression.fit());
        return call.get(DETAILS) ? FitJson.withDetails(json, regression.fit()) : json;
    }
}
