package occam.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.FittedNoise;
import occam.core.fit.FittedPrior;
import occam.core.fit.Noise;
import occam.core.fit.Solution;
import occam.core.fit.WeightPrior;
import occam.core.glm.FamilyFit;
import occam.core.linalg.Vector;
import occam.pipeline.MixedRegression;
import occam.pipeline.Regression;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.selection.forecast.MixedFit;

/** A fit of any kind at a glance: the coefficients, the hyperparameters and the parts of the evidence. */
public final class FitText {
    private static final int MOST_OUTLIERS = 10;
    private static final int MOST_NOISE_PARAMETERS = 40;
    private static final String SCALAR_ALPHA = "weight precision, on scaled features";

    private record Line(String name, String value, String meaning) {}

    private FitText() {}

    /** Returns the text for a terminal. */
    public static String of(Regression regression) {
        List<ResultTable> tables = new ArrayList<>(List.of(coefficients(regression)));
        tables.addAll(evidence(regression));
        return Layouts.of(tables, summary(regression));
    }

    /** Returns the sentences of {@link #of}. */
    public static List<String> summary(Regression regression) {
        if (regression.mixed().isPresent()) {
            return summary(regression.mixed().get(), regression.rows());
        }
        String outcome = regression.converged() ? "converged." : "not converged.";
        if (regression.familyFit().isPresent()) {
            FamilyFit fit = regression.familyFit().get();
            StringBuilder method =
                    new StringBuilder("Weight prior " + fit.options().weightPrior() + ", ");
            method.append(Numbers.count(fit.rows(), "row") + "; " + outcome);
            fit.noiseParameters()
                    .forEach((name, value) ->
                            method.append(" The noise's " + name + " is " + Numbers.significant(value) + "."));
            return List.of(FamilyText.sentence(regression, fit.dispersion()).orElseThrow(), method.toString());
        }
        Fit fit = regression.fit();
        List<String> sentences = new ArrayList<>();
        List<Long> outliers = fit.noise().outliers();
        if (!outliers.isEmpty()) {
            sentences.add("Outliers, with under a quarter of the usual weight, the furthest first: data row"
                    + (outliers.size() == 1 ? " " : "s ") + Layouts.shortened(outliers, MOST_OUTLIERS) + ".");
        }
        sentences.add(hypothesis(fit.options(), fit.rows()) + outcome);
        return sentences;
    }

    private static List<String> summary(MixedRegression mixed, long rows) {
        MixedFit fit = mixed.fit();
        List<String> sentences = new ArrayList<>();
        sentences.add(
                "On average " + Numbers.fixed(fit.largeEffects(), 1) + " effects are large, and the small ones hold "
                        + Math.round(100 * fit.backgroundShare())
                        + "% of the variance that those leave. The noise has a scale of "
                        + Numbers.significant(Math.sqrt(fit.posterior().noiseVariance())) + ".");
        if (fit.posterior().factor().isEmpty() && !fit.posterior().columns().isEmpty()) {
            sentences.add(
                    "With so many columns the coefficients' spreads are rough: they are scaled to give forecasts the right width.");
        }
        String outcome = fit.isExact() ? "exact, with log evidence " : "sampled, with log evidence at least ";
        sentences.add(hypothesis(mixed.options(), rows) + outcome + Numbers.fixed(mixed.logEvidence(), 2) + ".");
        return sentences;
    }

    private static String hypothesis(FitOptions options, long rows) {
        return "Weight prior " + options.weightPrior() + ", noise " + options.noise() + ", "
                + MethodsText.absorbing(options.noise()) + Numbers.count(rows, "row") + "; ";
    }

    /** Returns the posterior of each coefficient and, for one Gaussian fit, its maximum-likelihood value. */
    public static ResultTable coefficients(Regression regression) {
        Coefficients all = Coefficients.of(regression);
        ResultTable.Builder<Coefficients.Row> table =
                all.table("Coefficients for " + all.layout().target());
        if (regression.mixed().isEmpty() && regression.familyFit().isEmpty()) {
            Fit fit = regression.fit();
            Optional<Vector> likeliest = fit.maximumLikelihood();
            likeliest.ifPresent(weights -> table.number(
                    "Max. likelihood",
                    row -> row.column() < 0 ? Double.NaN : weights.get(row.column()),
                    Layouts::ifKnown));
            if (fit.options().weightPrior().kind() == WeightPrior.Kind.DIAGONAL) {
                FittedPrior prior = fit.prior();
                table.formatted("alpha", row -> row.column() < 0 ? "" : precision(prior.precision(row.column())));
            }
        }
        return table.build();
    }

    /** Returns the hyperparameters and the parts of the log evidence. The mixed prior averages over those, and has none. */
    public static List<ResultTable> evidence(Regression regression) {
        if (regression.mixed().isPresent()) {
            return List.of();
        }
        return regression.familyFit().isPresent()
                ? List.of(evidence(regression.familyFit().get()))
                : List.of(hyperparameters(regression.fit()), evidence(regression.fit()));
    }

    /** The hyperparameters of A and B go under the names by which they can be fixed. */
    private static ResultTable hyperparameters(Fit fit) {
        List<Line> lines = new ArrayList<>();
        switch (fit.options().weightPrior().kind()) {
            case SCALAR -> lines.add(alpha(fit, SCALAR_ALPHA));
            case FULL -> lines.add(alpha(fit, "the scalar precision that A is shrunk toward"));
            case MATRIX -> lines.add(alpha(fit, "the factor on the given matrix"));
            case ZELLNER -> lines.add(g(fit.prior().g().orElse(0)));
            case DIAGONAL, MIXED -> {}
        }
        FittedNoise noise = fit.noise();
        String spread =
                (isRobust(fit) ? "a scale of " : "an sd of ") + Numbers.significant(1 / Math.sqrt(noise.precision()));
        lines.add(line(
                "beta",
                noise.precision(),
                "noise precision, " + (noise.identified() ? "" : "unidentified, ") + spread));
        int shown = lines.size() + MOST_NOISE_PARAMETERS;
        noise.described().forEach((name, value) -> lines.add(line(name, value, meaning(name, value))));
        return table("Hyperparameters", lines)
                .inTerminal(lines.subList(0, Math.min(shown, lines.size())), "group")
                .build();
    }

    private static ResultTable evidence(Fit fit) {
        List<Line> lines = new ArrayList<>(parts(fit, fit.logLikelihood(), isRobust(fit) ? "a lower bound: " : ""));
        lines.add(nats("E_D", fit.dataEnergy(), "half the weighted squared residuals"));
        lines.add(nats("E_w", fit.weightEnergy(), "half the weighted squared weights"));
        lines.add(gamma(
                fit.effectiveParameters(), fit.columns().size() + fit.products().absorbedRank()));
        return table("Evidence", lines).build();
    }

    private static ResultTable evidence(FamilyFit fit) {
        List<Line> lines = new ArrayList<>();
        fit.g().ifPresent(g -> lines.add(g(g)));
        if (fit.options().weightPrior().equals(WeightPrior.SCALAR)) {
            fit.weightPrecisions().values().stream()
                    .limit(1)
                    .forEach(alpha -> lines.add(line("alpha", alpha, SCALAR_ALPHA)));
        }
        lines.addAll(parts(fit, fit.logLikelihood(), "by Laplace's approximation: "));
        lines.add(gamma(fit.effectiveParameters(), fit.columns().size()));
        return table("Evidence", lines).build();
    }

    private static List<Line> parts(Solution fit, double logLikelihood, String caveat) {
        return List.of(
                nats("log evidence", fit.logEvidence(), caveat + "the sum of the next two"),
                nats("log likelihood", logLikelihood, "the fit at the most probable weights"),
                nats("log Occam factor", fit.logEvidence() - logLikelihood, "the price of the prior volume ruled out"));
    }

    private static boolean isRobust(Fit fit) {
        return fit.options().noise().kind() == Noise.Kind.ROBUST;
    }

    private static String meaning(String name, double value) {
        return switch (name.split("\\[", 2)[0]) {
            case "rho" -> "correlation of the noise";
            case "partial" -> "correlation of errors two steps apart, given the one between";
            case "share" -> "share of the variance that a level's rows have in common";
            case "sd" -> "standard deviation of these effects, or of a row's own noise";
            case "correlation" -> "between a level's intercept and its slope";
            case "nu" -> "degrees of freedom of the noise";
            case "range" -> "distance over which correlation falls by a factor e";
            case "nugget" -> "share of the variance that is a row's own";
            case "slope" -> "change in log variance for one unit";
            case "ratio" -> "the group's precision over beta";
            default -> "the group's noise precision, an sd of " + Numbers.significant(1 / Math.sqrt(value));
        };
    }

    private static Line alpha(Fit fit, String meaning) {
        OptionalDouble alpha = fit.prior().alpha();
        String whyOff = fit.options().always().isEmpty()
                ? "the evidence supports no feature"
                : "the forced features are not shrunk, and no other is supported";
        return new Line("alpha", precision(alpha), alpha.isPresent() ? meaning : whyOff);
    }

    private static Line g(double g) {
        return line("g", g, "prior over sampling variance of a weight");
    }

    private static Line gamma(double gamma, long weights) {
        return nats("gamma", gamma, "weights that the data determine, of " + Numbers.count(weights));
    }

    private static String precision(OptionalDouble alpha) {
        return alpha.isPresent() ? Numbers.significant(alpha.getAsDouble()) : "off";
    }

    private static Line line(String name, double value, String meaning) {
        return new Line(name, Numbers.significant(value), meaning);
    }

    private static Line nats(String name, double value, String meaning) {
        return new Line(name, Numbers.fixed(value, 2), meaning);
    }

    private static ResultTable.Builder<Line> table(String title, List<Line> lines) {
        return ResultTable.of(title, lines)
                .text("Name", Line::name)
                .formatted("Value", Line::value)
                .text("Meaning", Line::meaning);
    }
}
