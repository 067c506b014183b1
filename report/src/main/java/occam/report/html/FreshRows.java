package occam.report.html;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.predict.KernelLaw;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseLaw;
import occam.core.predict.NoisyPredictor;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;

/**
 * Predicts a training row as if its noise were uncorrelated with that of the rows seen. Otherwise its own residual
 * would be part of its prediction.
 */
record FreshRows(Predictor predictor, Layout layout) implements Predictor {
    /** So far past the last row that no correlation in row order is left. */
    private static final long FAR_AHEAD = Long.MAX_VALUE / 2;

    @Override
    public Set<Integer> usedColumns() {
        return predictor.usedColumns();
    }

    @Override
    public Distribution predict(NewRow row) {
        double[] features = new double[layout.width()];
        Arrays.setAll(features, row::feature);
        double[] roles = new double[layout.roles().size()];
        Arrays.setAll(roles, role -> locators().contains(role) ? Double.NaN : row.role(role));
        return predictor.predict(new NewRow(features, roles, FAR_AHEAD));
    }

    Distribution predict(Dataset rows, int row) {
        double[] roles = Series.of(layout.roles(), role -> rows.role(role.column())[row]);
        return predict(new NewRow(rows.features(row), roles, row));
    }

    /** Returns whether a row had any say in the fit, which one of weight zero had not. */
    boolean counts(Dataset rows, int row) {
        return !(noise() instanceof NoiseLaw.Weighted weighted)
                || rows.role(layout.roles().get(weighted.role()).column())[row] > 0;
    }

    /** Returns whether a row's noise depends on no column but this one. */
    boolean noiseFollowsOnly(String column) {
        if (noise() instanceof NoiseLaw.LogLinear law) {
            return law.roles().stream()
                    .allMatch(role -> layout.roles().get(role).column().equals(column));
        }
        return !(noise() instanceof NoiseLaw.Weighted || noise() instanceof NoiseLaw.Grouped);
    }

    boolean isCorrelated() {
        return noise() instanceof NoiseLaw.Serial || !locators().isEmpty();
    }

    /** Returns the roles that say which rows share their noise. */
    private List<Integer> locators() {
        if (noise() instanceof NoiseLaw.Clustered clusters) {
            return List.of(clusters.role());
        }
        return noise() instanceof KernelLaw kernel ? kernel.roles() : List.of();
    }

    private NoiseLaw noise() {
        return predictor instanceof NoisyPredictor noisy ? noisy.noise() : new NoiseLaw.Constant(1);
    }
}
