package occam.core.predict;

/**
 * One row to predict, without its target. It wraps the caller's arrays and does not copy them.
 *
 * @param features one value for each feature column of the layout; those the predictor does not use may be NaN
 * @param roles one value for each role of the layout; NaN if it is absent or an unseen label
 * @param position how many new rows come before this one, for noise that is correlated in row order
 */
@SuppressWarnings("ArrayRecordComponent")
public record NewRow(double[] features, double[] roles, long position) {
    /** A position so far past the rows seen that no correlation in time is left. */
    public static final long FAR_AHEAD = Long.MAX_VALUE / 2;

    /** Wraps the first new row of a design without roles. */
    public static NewRow of(double... features) {
        return new NewRow(features, new double[0], 0);
    }

    /** Returns the value in a feature column. */
    public double feature(int column) {
        return features[column];
    }

    /** Returns the value of a role, or NaN if it is unknown. */
    public double role(int role) {
        return role < roles.length ? roles[role] : Double.NaN;
    }
}
