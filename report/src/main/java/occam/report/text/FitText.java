package occam.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import occam.core.fit.Fit;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.linalg.Vector;
import occam.pipeline.MixedRegression;
import occam.pipeline.Regression;
import occam.report.ResultTable;
import occam.report.format.Numbers;

/** A fit at a glance: the coefficients, the hyperparameters and the parts of the evidence. */
public final class FitText {
    private static final int MOST_OUTLIERS = 10;
    private static final int MOST_NOISE_PARAMETERS = 40;

    record Line(String name, String value, String meaning) {}

    private FitText() {}

    /** Returns the text for a terminal. */
    public static String of(Regression regression) {
        if (regression.familyFit().isPresent()) {
            return Layouts.of(FamilyText.tables(regression), FamilyText.summary(regression));
        }
        if (regression.mixed().isPresent()) {
            MixedRegression mixed = regression.mixed().get();
            return Layouts.of(List.of(MixedText.coefficients(regression, mixed)), MixedText.summary(regression, mixed));
        }
        Fit fit = regression.fit();
        return Layouts.of(List.of(coefficients(regression), hyperparameters(fit), evidence(fit)), summary(regression));
    }

    /** Returns the sentences of {@link #of}. */
    public static List<String> summary(Regression regression) {
        Fit fit = regression.fit();
        List<String> sentences = new ArrayList<>();
        List<Long> outliers = fit.noise().outliers();
        if (!outliers.isEmpty()) {
            sentences.add("Outliers, with under a quarter of the usual weight, the furthest first: data row"
                    + (outliers.size() == 1 ? " " : "s ")
                    + Layouts.shortened(outliers, MOST_OUTLIERS) + ".");
        }
        sentences.add("Weight prior " + fit.options().weightPrior() + ", noise "
                + fit.options().noise() + ", "
                + SelectionText.absorbing(fit.options().noise()) + Numbers.count(fit.rows(), "row") + "; "
                + (fit.converged() ? "converged." : "not converged."));
        return sentences;
    }

    /** Returns the posterior of each coefficient, beside its maximum-likelihood value. */
    public static ResultTable coefficients(Regression regression) {
        Fit fit = regression.fit();

        ResultTable.Builder<CoefficientTable.Row> table = CoefficientTable.of(
                "Coefficients for " + fit.layout().target(),
                regression.encoding(),
                fit.options().intercept() ? Optional.of(fit.intercept()) : Optional.empty(),
                fit.columns(),
                fit::coefficient);
        Optional<Vector> likeliest = fit.maximumLikelihood();
        likeliest.ifPresent(weights -> table.number(
                "Max. likelihood", row -> row.column() < 0 ? Double.NaN : weights.get(row.column()), Layouts::ifKnown));
        if (fit.options().weightPrior().kind() == WeightPrior.Kind.DIAGONAL) {
            table.formatted(
                    "alpha",
                    row -> row.column() < 0 ? "" : precision(fit.prior().precision(row.column())));
        }
        return table.build();
    }

    /** Returns the hyperparameters of A and B, under the names by which they can be fixed. */
    public static ResultTable hyperparameters(Fit fit) {
        List<Line> lines = new ArrayList<>();
        switch (fit.options().weightPrior().kind()) {
            case SCALAR -> lines.add(alpha(fit, "weight precision, on scaled features"));
            case FULL -> lines.add(alpha(fit, "the scalar precision that A is shrunk toward"));
            case MATRIX -> lines.add(alpha(fit, "the factor on the given matrix"));
            case ZELLNER -> lines.add(line("g", fit.prior().g().orElse(0), "prior over sampling variance of a weight"));
            case DIAGONAL, MIXED -> {}
        }
        FittedNoise noise = fit.noise();
        lines.add(line(
                "beta",
                noise.precision(),
                "noise precision, " + (noise.identified() ? "" : "unidentified, ")
                        + (fit.options().noise().kind() == Noise.Kind.ROBUST ? "a scale of " : "an sd of ")
                        + Numbers.significant(1 / Math.sqrt(noise.precision()))));
        int shown = lines.size() + MOST_NOISE_PARAMETERS;
        noise.described()
                .entrySet()
                .forEach(entry -> lines.add(line(entry.getKey(), entry.getValue(), meaning(entry))));
        return table("Hyperparameters", lines)
                .inTerminal(lines.subList(0, Math.min(shown, lines.size())), "group")
                .build();
    }

    /** Returns the log evidence and its parts. */
    public static ResultTable evidence(Fit fit) {
        boolean bound = fit.options().noise().kind() == Noise.Kind.ROBUST;
        List<Line> lines = List.of(
                nats("log evidence", fit.logEvidence(), (bound ? "a lower bound: " : "") + "the sum of the next two"),
                nats("log likelihood", fit.logLikelihood(), "the fit at the most probable weights"),
                nats("log Occam factor", fit.logOccamFactor(), "the price of the prior volume ruled out"),
                nats("E_D", fit.dataEnergy(), "half the weighted squared residuals"),
                nats("E_w", fit.weightEnergy(), "half the weighted squared weights"),
                nats(
                        "gamma",
                        fit.effectiveParameters(),
                        "weights that the data determine, of "
                                + Numbers.count(
                                        fit.columns().size() + fit.products().absorbedRank())));
        return table("Evidence", lines).build();
    }

    private static String meaning(Map.Entry<String, Double> parameter) {
        return switch (parameter.getKey().split("\\[", 2)[0]) {
            case "rho" -> "correlation of the noise";
            case "share" -> "share of the variance that a level's rows have in common";
            case "sd" -> "standard deviation of these effects, or of a row's own noise";
            case "correlation" -> "between a level's intercept and its slope";
            case "nu" -> "degrees of freedom of the noise";
            case "range" -> "distance over which correlation falls by a factor e";
            case "nugget" -> "share of the variance that is a row's own";
            case "slope" -> "change in log variance for one unit";
            case "ratio" -> "the group's precision over beta";
            default ->
                "the group's noise precision, an sd of " + Numbers.significant(1 / Math.sqrt(parameter.getValue()));
        };
    }

    private static Line alpha(Fit fit, String meaning) {
        OptionalDouble alpha = fit.prior().alpha();
        return new Line(
                "alpha",
                precision(alpha),
                alpha.isPresent()
                        ? meaning
                        : fit.options().always().isEmpty()
                                ? "the evidence supports no feature"
                                : "the forced features are not shrunk, and no other is supported");
    }

    private static String precision(OptionalDouble alpha) {
        return alpha.isPresent() ? Numbers.significant(alpha.getAsDouble()) : "off";
    }

    static Line line(String name, double value, String meaning) {
        return new Line(name, Numbers.significant(value), meaning);
    }

    static Line nats(String name, double value, String meaning) {
        return new Line(name, Numbers.fixed(value, 2), meaning);
    }

    static ResultTable.Builder<Line> table(String title, List<Line> lines) {
        return ResultTable.of(title, lines)
                .text("Name", Line::name)
                .formatted("Value", Line::value)
                .text("Meaning", Line::meaning);
    }
}
