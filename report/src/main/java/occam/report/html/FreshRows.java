package occam.report.html;

import java.util.Set;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.linalg.Dense;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseLaw;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;

/**
 * Predicts a training row as if its noise were uncorrelated with that of the rows seen. Otherwise its own residual
 * would be part of its prediction.
 */
record FreshRows(Predictor predictor, Layout layout) implements Predictor {

    @Override
    public Set<Integer> usedColumns() {
        return predictor.usedColumns();
    }

    @Override
    public Distribution predict(NewRow row) {
        double[] features = Dense.tabulate(layout.width(), row::feature);
        double[] roles = Dense.tabulate(
                layout.roles().size(), role -> law().locators().contains(role) ? Double.NaN : row.role(role));
        return predictor.predict(new NewRow(features, roles, NewRow.FAR_AHEAD));
    }

    /** Returns whether a row had any say in the fit, which one of weight zero had not. */
    boolean counts(NewRow row) {
        return law().counts(row);
    }

    /** Returns whether a row's noise depends on no column but this one. */
    boolean noiseFollowsOnly(String column) {
        return law().variesOnlyWith(role -> layout.roles().get(role).column().equals(column));
    }

    boolean isCorrelated() {
        return law().seen() != null;
    }

    /** Returns a training row as one that comes long after them all. */
    static NewRow of(Dataset rows, int row) {
        double[] roles = Series.of(rows.layout().roles(), role -> rows.role(role.column())[row]);
        return new NewRow(rows.features(row), roles, NewRow.FAR_AHEAD);
    }

    private NoiseLaw law() {
        return predictor.noise().orElse(NoiseLaw.Constant.PLAIN);
    }
}
