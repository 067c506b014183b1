package occam.experiments;

import java.util.Map;
import occam.core.Words;
import occam.experiments.method.Fitted;

/** What an experiment reports from fitting each method to all the rows. */
public enum Finding {
    /** Each feature's inclusion probability; for a method that only selects, 1 or 0. */
    INCLUSION,
    /** Each column's mean coefficient. */
    COEFFICIENTS,
    /** The probabilities of the top subsets, of the hypotheses compared or of the numbers of blocks. */
    MODELS;

    /** Reads a finding as a spec spells it. */
    public static Finding parse(String text) {
        return Words.choice("finding", text, Finding.class);
    }

    Map<String, Double> of(Fitted fitted) {
        return switch (this) {
            case INCLUSION -> fitted.inclusion();
            case COEFFICIENTS -> fitted.coefficients();
            case MODELS -> fitted.models();
        };
    }

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
