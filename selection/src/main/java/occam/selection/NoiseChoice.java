package occam.selection;

import java.util.Map;
import java.util.Optional;

/**
 * The form of B that {@code --noise auto} chose.
 *
 * @param form {@code scalar}, {@code ar1}, {@code variance:COL}, {@code clusters:COL} or {@code panel:UNIT,TIME}
 * @param parameters {@code rho}, or the {@code slope} of the log variance in the column's normal scores
 * @param logBayesFactor its evidence over scalar noise, after the charges for its hyperparameters
 * @param reason what was chosen and why, as a sentence
 */
public record NoiseChoice(String form, Map<String, Double> parameters, double logBayesFactor, String reason) {
    /** Copies the parameters. */
    public NoiseChoice {
        parameters = Map.copyOf(parameters);
    }

    /** Returns the column of a {@link #form} that is {@code clusters:COL}. */
    public static Optional<String> clustersOf(String form) {
        return form.startsWith("clusters:") ? Optional.of(form.split(":", 2)[1]) : Optional.empty();
    }
}
