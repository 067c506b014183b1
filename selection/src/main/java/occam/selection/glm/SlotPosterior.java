package occam.selection.glm;

import java.util.ArrayList;
import java.util.List;
import occam.core.family.FamilyPredictor;
import occam.core.glm.Glm;
import occam.core.predict.NewRow;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Posterior;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.PointMass;
import occam.core.probability.StudentT;

/** One model's normal posterior as a search sees it: its "columns" are the coefficients' slots, the intercepts' among them. */
public final class SlotPosterior implements Posterior {
    private final Glm glm;
    private final int[] columns;
    private final double[] weights;
    private final double[][] covariance;
    private final List<Integer> slots = new ArrayList<>();

    SlotPosterior(Glm glm, int[] columns, double[] weights, double[][] covariance) {
        this.glm = glm;
        this.columns = columns;
        this.weights = weights;
        this.covariance = covariance;
        for (int i = 0; i < weights.length; i++) {
            slots.add(glm.slot(columns, i));
        }
    }

    @Override
    public List<Integer> columns() {
        return slots;
    }

    /** An intercept is that at the features' centres. */
    @Override
    public Distribution coefficient(int slot) {
        int at = slots.indexOf(slot);
        return at < 0 ? new PointMass(0) : StudentT.orPoint(weights[at], covariance[at][at], Double.POSITIVE_INFINITY);
    }

    /** Returns the model as it is saved. */
    public FamilyPredictor predictor() {
        return FamilyPredictor.of(glm.response(), glm.link(columns, weights, covariance));
    }

    @Override
    public Distribution predict(NewRow row) {
        return predictor().predict(row);
    }

    /** Returns an average of such posteriors as it is saved. */
    public static Predictor pooled(PooledPredictor stored) {
        return FamilyPredictor.pooling(
                stored.weights(),
                stored.predictors().stream()
                        .<Predictor>map(model -> ((SlotPosterior) model).predictor())
                        .toList());
    }
}
