package occam.core.predict;

import java.util.Optional;
import java.util.Set;
import occam.core.probability.Distribution;

/** Gives the predictive distribution of new rows. Implementations are immutable records of plain values. */
public interface Predictor {
    /** Returns the feature columns that a prediction reads. */
    Set<Integer> usedColumns();

    /** Returns the roles that a prediction cannot do without. It may read others where they are known. */
    default Set<Integer> requiredRoles() {
        return Set.of();
    }

    /** Returns the distribution of the row's target, noise included. */
    Distribution predict(NewRow row);

    /** Returns the structure of the noise, if it differs between rows or is correlated with the rows seen. */
    default Optional<NoiseLaw> noise() {
        return Optional.empty();
    }

    /** Returns the mean forecast as a line, unless blocks or correlated noise make it something else. */
    default Optional<AverageLine> meanLine() {
        return Optional.empty();
    }
}
