package occam.core.fit.prior;

import java.util.Arrays;
import java.util.List;
import occam.core.fit.prior.Frame.Feature;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.core.stats.CrossProducts;
import occam.core.stats.FlatProjection;

/**
 * Where a form of B meets a form of A: the regression that is left once the rows are whitened, the flat terms
 * integrated out, the features scaled and the prior mean subtracted. It has d rows with noise βI and weights with mean
 * zero. Features are numbered as in the frame. For one thread.
 */
public final class Reduced {

    private final Frame frame;
    private final CrossProducts products;
    private final double logFlatDeterminant;
    private final double[] scales;
    private final FlatProjection flat;
    private final double[] diagonal;
    private final double[] withTarget;
    private final double[][] cachedColumns;
    private final double total;
    private final double floor;

    public Reduced(Frame frame, CrossProducts products) {
        this.frame = frame;
        this.products = products;
        List<Feature> features = frame.features();
        int[] forced = frame.forced().stream().mapToInt(Integer::intValue).toArray();
        int size = features.size();
        int[] columns = new int[size + 1];
        scales = new double[size + 1];
        Arrays.setAll(
                columns,
                j -> j < size ? features.get(j).column() : products.layout().width());
        Arrays.setAll(scales, j -> j < size ? features.get(j).scale() : 1);
        flat = FlatProjection.settled(products, frame.intercept(), forced, columns);
        logFlatDeterminant = flat.factor().logDeterminant()
                + products.logAbsorbedDeterminant()
                + (frame.intercept() ? Math.log(products.totalWeight()) : 0);
        diagonal = new double[size];
        withTarget = new double[size];
        cachedColumns = new double[size][];
        Arrays.setAll(diagonal, j -> get(j, j));
        Arrays.setAll(withTarget, j -> get(j, size));
        total = get(size, size) + subtractPriorMean();
        floor = Rounding.PRODUCTS * Math.max(flat.raw(columns[size], columns[size]), total);
    }

    public Frame frame() {
        return frame;
    }

    public CrossProducts products() {
        return products;
    }

    /** Returns k, the number of features. */
    public int size() {
        return diagonal.length;
    }

    /** Returns d, the rows less the rank of the flat terms. */
    public double freedom() {
        return (double) flat.freedom();
    }

    /** Returns an entry of G = XᵀX. */
    public double get(int i, int j) {
        return flat.get(i, j) / (scales[i] * scales[j]);
    }

    /** Returns a column of G, which is kept: leave it unchanged. */
    public double[] column(int j) {
        if (cachedColumns[j] == null) {
            double[] column = Dense.tabulate(size(), i -> get(j, i));
            cachedColumns[j] = column;
        }
        return cachedColumns[j];
    }

    /** Returns the diagonal of G: leave it unchanged. */
    public double[] diagonal() {
        return diagonal;
    }

    /** Returns Xᵀy: leave it unchanged. */
    public double[] withTarget() {
        return withTarget;
    }

    /** Returns yᵀy. */
    public double total() {
        return Math.max(total, floor);
    }

    /** Returns the least sum of squares that can be told from zero. */
    public double floor() {
        return floor;
    }

    /** Returns how much rounding there is in a log evidence at this β. */
    public double resolution(double beta) {
        return 1e-15 * Math.max(freedom(), beta * floor / Rounding.PRODUCTS);
    }

    /** Returns the log evidence, given log |I + βGA⁻¹| and the misfit 2S(w_MP)/β. */
    public double logEvidence(double beta, double logDeterminant, double misfit) {

        return 0.5
                * (products.logNoiseDeterminant()
                        - logFlatDeterminant
                        + freedom() * Math.log(beta / (2 * Math.PI))
                        - logDeterminant
                        - beta * misfit);
    }

    /** Returns the forced columns' cross-products, factored. */
    Cholesky flat() {
        return flat.factor();
    }

    /** Returns the regression of feature j, or of the target for j = k, on the forced columns, in the user's units. */
    double[] onForced(int j) {
        return flat.slopes(j);
    }

    /** Turns y into y − Xw₀, and returns the change in yᵀy. */
    private double subtractPriorMean() {
        double change = 0;
        for (int j = 0; j < size(); j++) {
            double mean = frame.features().get(j).priorMean() * scales[j];
            if (mean != 0) {
                change += mean * (mean * diagonal[j] - 2 * withTarget[j]);
                for (int i = 0; i < size(); i++) {
                    withTarget[i] -= mean * get(j, i);
                }
            }
        }
        return change;
    }
}
