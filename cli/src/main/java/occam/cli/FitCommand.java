package occam.cli;

import occam.core.fit.FitOptions;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.report.text.FitText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code occam fit}. */
@Command(description = "Fit one regression, with its hyperparameters chosen by the evidence.")
final class FitCommand extends AnalysisCommand<Regression> {
    @Option(names = "--weight-prior", paramLabel = "FORM", description = FitFlags.WEIGHT_PRIORS + " (default: scalar).")
    private String weightPrior = "";

    @Option(names = "--noise", paramLabel = "FORM", description = FitFlags.NOISES + " (default: scalar).")
    private String noise = "scalar";

    @Mixin
    private FitFlags flags = new FitFlags();

    @Option(names = "--details", description = "With --json, add the covariances and each row's precision.")
    private boolean details;

    @Override
    Regression analyse(Problem problem) {
        FitOptions options = flags.applyTo(FitOptions.DEFAULTS.with("noise", noise), FitOptions::with);
        boolean impliesZellner = weightPrior.isEmpty() && flags.hasG();
        String form = impliesZellner ? "zellner" : weightPrior.isEmpty() ? "scalar" : weightPrior;
        return Occam.fit(problem, options.with("weight-prior", form).read(this::matrix));
    }

    @Override
    String text(Regression regression) {
        return FitText.of(regression);
    }

    @Override
    Json json(Regression regression) {
        Json json = FitJson.of(regression.fit());
        return details ? FitJson.withDetails(json, regression.fit()) : json;
    }
}
