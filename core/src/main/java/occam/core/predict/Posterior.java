package occam.core.predict;

import java.util.List;
import java.util.Set;
import occam.core.probability.Distribution;

/** What one model has learnt, of whatever kind it is: its coefficients, and its forecasts. */
public interface Posterior extends Predictor {
    /** Returns the feature columns in the model. */
    List<Integer> columns();

    /** Returns the posterior of a feature column's coefficient, which is zero if the model leaves it out. */
    Distribution coefficient(int column);

    @Override
    default Set<Integer> usedColumns() {
        return Set.copyOf(columns());
    }
}
