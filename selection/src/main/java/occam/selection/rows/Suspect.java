package occam.selection.rows;

import java.util.function.DoubleFunction;
import occam.core.data.Dataset;
import occam.core.fit.Noise;

/**
 * A form of the noise that residuals suggest, for a fit to weigh.
 *
 * @param form its name for the user
 * @param rows the rows, with the roles that it reads
 * @param tails what its gain is divided by, since heavy tails inflate it
 * @param charge the price of having picked its columns
 * @param sign says what shows it, given its one hyperparameter
 */
public record Suspect(
        String form, Noise noise, Dataset rows, double tails, double charge, DoubleFunction<String> sign) {}
