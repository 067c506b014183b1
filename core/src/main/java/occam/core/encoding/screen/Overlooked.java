package occam.core.encoding.screen;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import occam.core.Execution;
import occam.core.Seeds;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;

/** A quick and strict screen of a linear model's residuals, for features that it drops only because it is linear. */
public final class Overlooked {
    /** The nats that a curve or a pair needs beyond what a search would ask. */
    private static final double MARGIN = 3;

    private static final int BENDS = 3;
    private static final double PAIR_WORK = 6e6;
    private static final int MOST_CELLS = 50_000;
    private static final int ENOUGH_ROWS = 500;
    private static final int LEAST_ROWS = 30;

    /** Rows are taken far enough apart for their residuals to correlate no more than this. */
    private static final double UNRELATED = 0.15;

    private Overlooked() {}

    /** Returns the features outside the model that matter through a curve or a pair. Wide categories are not tried. */
    public static List<String> by(LinearPredictor model, Dataset rows) {
        Layout layout = rows.layout();
        Set<String> dropped = new HashSet<>(layout.termNames());
        model.columns()
                .forEach(column ->
                        dropped.remove(layout.terms().get(layout.termOf(column)).name()));
        if (dropped.isEmpty()) {
            return List.of();
        }
        double[] residuals = residuals(model, rows);
        int[] picked = spreadOut(
                residuals, Math.max(ENOUGH_ROWS, MOST_CELLS / layout.terms().size()));
        if (picked.length < LEAST_ROWS) {
            return List.of();
        }
        List<Side> sides = new ArrayList<>();
        for (int term = 0; term < layout.terms().size() && sides.size() * picked.length < 10 * MOST_CELLS; term++) {
            if (layout.terms().get(term).contrasts() <= 2) {
                Side.of(layout, term, column -> pick(rows.column(column), picked), BENDS)
                        .ifPresent(sides::add);
            }
        }
        Screen screen = new Screen(sides, pick(residuals, picked), Execution.SERIAL);
        screen.singles(MARGIN);
        screen.pairs(MARGIN, PAIR_WORK);
        List<String> names = new ArrayList<>();
        for (Side side : sides) {
            if (dropped.contains(side.name) && screen.took(side)) {
                names.add(side.name);
            }
        }
        return names;
    }

    private static double[] residuals(LinearPredictor model, Dataset rows) {
        double[] residuals = rows.target().clone();
        for (int j = 0; j < model.columns().size(); j++) {
            double[] column = rows.column(model.columns().get(j));
            double weight = model.mean().get(j + 1);
            double centre = model.centre().get(j);
            for (int i = 0; i < residuals.length; i++) {
                residuals[i] -= weight * (column[i] - centre);
            }
        }
        return residuals;
    }

    /**
     * Picks a row from each stretch of the table, since two smooth series always seem related. Its place in the stretch
     * varies, so that the picks do not keep step with a season.
     */
    private static int[] spreadOut(double[] residuals, int most) {
        double mean = Vector.mean(residuals);
        double squares = 0;
        double lagged = 0;
        for (int i = 1; i < residuals.length; i++) {
            squares += (residuals[i] - mean) * (residuals[i] - mean);
            lagged += (residuals[i] - mean) * (residuals[i - 1] - mean);
        }
        double apart =
                lagged > UNRELATED * squares ? Math.log(UNRELATED) / Math.log(Math.min(0.999, lagged / squares)) : 1;
        double step = Math.max(apart, (double) residuals.length / most);
        int[] picked = new int[(int) (residuals.length / step)];
        for (int i = 0; i < picked.length; i++) {
            picked[i] = (int) (i * step) + Math.floorMod(Seeds.derive(Seeds.DEFAULT, i), (int) Math.ceil(step / 2));
        }
        return picked;
    }

    private static double[] pick(double[] values, int[] rows) {
        double[] picked = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            picked[i] = values[rows[i]];
        }
        return picked;
    }
}
