package occam.selection.check;

import java.util.Arrays;
import java.util.List;
import occam.core.data.Dataset;
import occam.core.data.Term;
import occam.core.linalg.Basis;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;

/**
 * Least squares on the features that a quick forward search finds. It stands in for the best model while the rows are
 * checked, at a small share of the cost of a search.
 */
public final class QuickFit {
    private final CrossProducts products;
    private final Flat flat;
    private final ForwardPath.Best path;
    private final int[] columns;
    private final Cholesky factor;
    private final double[] slopes;
    private final double residual;

    /**
     * The terms that every model has.
     *
     * @param intercept whether there is one
     * @param forced the names of the forced features
     */
    public record Flat(boolean intercept, List<String> forced) {
        double product(CrossProducts products, int i, int j) {
            return intercept ? products.centred(i, j) : products.uncentred(i, j);
        }
    }

    private QuickFit(CrossProducts products, Flat flat, ForwardPath.Best path) {
        int[] wanted = path.columns();
        this.path = path;
        this.products = products;
        this.flat = flat;
        int target = products.layout().width();
        Basis basis = basis(products, wanted);
        double[] loadings = basis.loadings(j -> flat.product(products, wanted[j], target));
        double total = flat.product(products, target, target);
        this.columns = basis.pick(wanted);
        this.factor = basis.factor();
        this.slopes = basis.slopes(loadings);
        this.residual = Math.max(ForwardPath.NOTHING * total, total - Vector.dot(loadings, loadings, loadings.length));
    }

    /** Searches these cross-products. */
    public static QuickFit of(CrossProducts products, Flat flat) {
        return new QuickFit(products, flat, ForwardPath.of(products, flat, term -> true));
    }

    /** Returns the pilot without curves and products, a few of which can imitate the effects of any clusters. */
    public QuickFit straight() {
        return products.layout().terms().stream().allMatch(QuickFit::isStraight)
                ? this
                : new QuickFit(products, flat, ForwardPath.of(products, flat, QuickFit::isStraight));
    }

    /** Returns whether a term is one of the table's own columns. */
    public static boolean isStraight(Term term) {
        return term.parents().isEmpty() && term.rivals() == 0;
    }

    private Basis basis(CrossProducts shaped, int[] wanted) {
        return new Basis(
                wanted.length,
                (i, j) -> flat.product(shaped, wanted[i], wanted[j]),
                i -> Rounding.PRODUCTS * flat.product(shaped, wanted[i], wanted[i]));
    }

    /** Searches again, under another shape of the noise. */
    public QuickFit under(CrossProducts shaped) {
        return of(shaped, flat);
    }

    /** Returns the model with the flat terms alone. */
    public QuickFit base() {
        return new QuickFit(
                products, flat, new ForwardPath.Best(Arrays.copyOf(path.columns(), path.forced()), path.forced(), 0));
    }

    /** Returns the log evidence and prior of this model under its own shape, which compare across both. */
    public double score() {
        return base().logEvidence(products) + path.score();
    }

    /** Returns the log evidence that its columns gain from another shape of the noise. */
    public double gain(CrossProducts shaped) {
        return logEvidence(shaped) - logEvidence(products);
    }

    /** Returns the columns that it has. Leave the array unchanged. */
    public int[] columns() {
        return path.columns();
    }

    /** Returns the noise's variance in a row of weight 1. */
    public double variance() {
        return residual / (double) Math.max(1, freedom());
    }

    public long freedom() {
        return products.rows() - products.absorbedRank() - columns.length - (flat.intercept() ? 1 : 0);
    }

    /** Returns whether the residuals are more than rounding. */
    public boolean leavesNoise() {
        int target = products.layout().width();
        return freedom() > 0 && residual > ForwardPath.NOTHING * flat.product(products, target, target);
    }

    /**
     * Returns the log evidence for a shape B with these columns' weights and β integrated out under flat priors:
     * ½ log |B| − ½ log |XᵀBX| − (d/2) log RSS. The second term allows for what fitting does to residuals, such as the
     * negative correlation within a category whose rows are together.
     */
    private double logEvidence(CrossProducts shaped) {
        QuickFit fit = shaped.equals(products) ? this : new QuickFit(shaped, flat, path);
        if (fit.columns.length < columns.length) {
            return Double.NEGATIVE_INFINITY;
        }
        double level = flat.intercept() ? Math.log(shaped.totalWeight()) : 0;
        return (shaped.logNoiseDeterminant()
                        - shaped.logAbsorbedDeterminant()
                        - level
                        - fit.factor.logDeterminant()
                        - freedom() * Math.log(fit.residual))
                / 2;
    }

    /** Returns what the fit leaves of each row's target. */
    public double[] residuals(Dataset rows) {
        double[] residuals = new double[rows.size()];
        addCentred(residuals, 1, rows, rows.layout().width());
        for (int j = 0; j < columns.length; j++) {
            addCentred(residuals, -slopes[j], rows, columns[j]);
        }
        return residuals;
    }

    private void addCentred(double[] sum, double slope, Dataset rows, int column) {
        double[] values = rows.column(column);
        double centre = centre(column);
        for (int i = 0; i < sum.length; i++) {
            sum[i] += slope * (values[i] - centre);
        }
    }

    private double centre(int column) {
        return flat.intercept() ? products.mean(column) : 0;
    }

    /** Returns the variance of a row's forecast, over that of the noise. */
    public double leverage(Dataset rows, int row) {
        double[] x = new double[columns.length];
        Arrays.setAll(x, j -> rows.column(columns[j])[row] - centre(columns[j]));
        double[] z = factor.solveLower(x);
        return 1 / products.totalWeight() + Vector.dot(z, z, z.length);
    }
}
