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

    Distribution predict(Dataset rows, int row) {
        return predict(newRow(rows, row));
    }

    /** Returns whether a row had any say in the fit, which one of weight zero had not. */
    boolean counts(Dataset rows, int row) {
        return law().counts(newRow(rows, row));
    }

    /** Returns whether a row's noise depends on no column but this one. */
    boolean noiseFollowsOnly(String column) {
        return law().variesOnlyWith(role -> layout.roles().get(role).column().equals(column));
    }

    boolean isCorrelated() {
        return law().seen() != null;
    }

    private NewRow newRow(Dataset rows, int row) {
        return new NewRow(rows.features(row), Series.of(layout.roles(), role -> rows.role(role.column())[row]), row);
    }

    private NoiseLaw law() {
        return predictor.noise().orElse(NoiseLaw.Constant.PLAIN);
    }
}
