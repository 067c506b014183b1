package occam.selection;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import occam.core.Decision;
import occam.core.fit.Noise;

/**
 * The form of B that {@code --noise auto} chose.
 *
 * @param form {@code scalar}, or those of {@code ar1}, {@code ar1:TIME}, {@code panel:UNIT,TIME}, {@code clusters:COL} and {@code variance:COLS} that hold, with + between them
 * @param parameters such as {@code rho}, the {@code slope} of the log variance along the trend that was found, which is about its sd over the rows, or the {@code sd} of a family's effects
 * @param logBayesFactor its evidence over scalar noise, after the charges for its hyperparameters
 * @param reason what was chosen and why, as a sentence
 */
public record NoiseChoice(String form, Map<String, Double> parameters, double logBayesFactor, String reason)
        implements Decision {
    /** Copies the parameters. */
    public NoiseChoice {
        parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
    }

    /** Returns the form as an option takes it. */
    public Noise noise() {
        return Noise.parse(form);
    }

    @Override
    public Stage stage() {
        return Stage.NOISE;
    }

    @Override
    public String choice() {
        return form;
    }

    @Override
    public boolean warns() {
        return false;
    }

    @Override
    public Map<String, String> provenance() {
        return Map.of("noise-chosen", form);
    }
}
