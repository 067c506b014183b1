package occam.report.text;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import occam.core.data.Layout;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.pipeline.Analysis;
import occam.report.format.Numbers;

/** What is said of a yes/no, class or count target. */
public final class FamilyText {
    private FamilyText() {}

    /** Returns what the features move the logarithm of. */
    public static String measure(Family family) {
        return family.hasOdds() ? "odds" : "rate";
    }

    /** Returns what the exponential of a coefficient is called. */
    public static String ratio(Family family) {
        return family.hasOdds() ? "Odds ratio" : "Rate ratio";
    }

    /** Returns a sentence that says what was modelled, unless the target is Gaussian. */
    static Optional<String> sentence(Analysis analysis, double dispersion) {
        Layout layout = analysis.encoding().layout();
        return analysis.response()
                .map(own -> "Family " + own.family() + ": the log " + modelled(own, layout) + "."
                        + remark(own, dispersion));
    }

    private static String modelled(Response response, Layout layout) {
        List<String> labels = response.labels();
        String target = layout.target();
        String what = switch (response.family()) {
            case BINOMIAL -> "odds that " + target + " is " + labels.get(1) + " and not " + labels.get(0);
            case MULTINOMIAL ->
                "odds of each of " + String.join(", ", labels.subList(1, labels.size())) + " against " + labels.get(0);
            case ORDINAL -> "odds that " + target + " is higher, in the order " + String.join(", ", labels);
            case SUCCESSES, BETA_BINOMIAL ->
                "odds of a success, which " + target + " counts out of " + column(response.trials(), layout);
            default -> "rate of " + target;
        };
        return response.offset().isEmpty() ? what : what + ", with the offset " + column(response.offset(), layout);
    }

    private static String column(List<Integer> role, Layout layout) {
        return layout.roles().get(role.get(0)).column();
    }

    private static String remark(Response response, double dispersion) {
        if (response.family() == Family.BINOMIAL
                && Set.copyOf(response.labels()).equals(Set.of("0", "1"))) {
            return " --family gaussian fits a line instead.";
        }
        if (response.family() == Family.COUNT) {
            return dispersion == 0
                    ? " The counts vary no more than Poisson's."
                    : " A count of mean μ has variance μ + " + Numbers.significant(dispersion) + " μ².";
        }
        String correlation = Numbers.significant(dispersion / (1 + dispersion));
        return response.family().hasTrials() && dispersion != 0
                ? " Two trials of a row have the correlation " + correlation + "."
                : "";
    }
}
