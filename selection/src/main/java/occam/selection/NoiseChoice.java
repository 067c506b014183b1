package occam.selection;

import java.util.Map;

/**
 * The form of B that {@code --noise auto} chose.
 *
 * @param form {@code scalar}, {@code ar1} or {@code variance:COL}
 * @param parameters {@code rho}, or the {@code slope} of the log variance in the column's normal scores
 * @param logBayesFactor its evidence over scalar noise, after the charges for its hyperparameters
 * @param reason what was chosen and why, as a sentence
 */
public record NoiseChoice(String form, Map<String, Double> parameters, double logBayesFactor, String reason) {
    /** Copies the parameters. */
    public NoiseChoice {
        parameters = Map.copyOf(parameters);
    }
}
