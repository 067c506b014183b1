package occam.selection.rows;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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
public final class Pilot {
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

    private Pilot(CrossProducts products, Flat flat, ForwardPath.Best path) {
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
    public static Pilot of(CrossProducts products, Flat flat) {
        return new Pilot(products, flat, ForwardPath.of(products, flat, term -> true));
    }

    /** Returns the pilot without curves and products, a few of which can imitate the effects of any clusters. */
    public Pilot straight() {
        return products.layout().terms().stream().allMatch(Pilot::isStraight)
                ? this
                : new Pilot(products, flat, ForwardPath.of(products, flat, Pilot::isStraight));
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
    Pilot under(CrossProducts shaped) {
        return of(shaped, flat);
    }

    /** Returns the model with the flat terms alone. */
    Pilot base() {
        return new Pilot(
                products, flat, new ForwardPath.Best(Arrays.copyOf(path.columns(), path.forced()), path.forced(), 0));
    }

    /** Returns the log evidence and prior of this model under its own shape, which compare across both. */
    double score() {
        return base().logEvidence(products) + path.score();
    }

    long freedom() {
        return products.rows() - columns.length - (flat.intercept() ? 1 : 0);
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
    double logEvidence(CrossProducts shaped) {
        Pilot fit = shaped.equals(products) ? this : new Pilot(shaped, flat, path);
        if (fit.columns.length < columns.length) {
            return Double.NEGATIVE_INFINITY;
        }
        double level = flat.intercept() ? Math.log(shaped.totalWeight()) : 0;
        return (shaped.logNoiseDeterminant() - level - fit.factor.logDeterminant() - freedom() * Math.log(fit.residual))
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

    /** Returns whether a row that was not fitted lies more than so many predictive sd from its forecast. */
    boolean misses(Dataset rows, int row, double sds) {
        double[] x = new double[columns.length];
        Arrays.setAll(x, j -> rows.column(columns[j])[row] - centre(columns[j]));
        double error = rows.target()[row] - centre(rows.layout().width()) - Vector.dot(x, slopes, x.length);
        double[] z = factor.solveLower(x);
        double leverage = 1 / products.totalWeight() + Vector.dot(z, z, z.length);
        return freedom() > 2
                && residual > 0
                && Math.abs(error) > sds * Math.sqrt((1 + leverage) * residual / (freedom() - 2.0));
    }

    /** Returns the columns in which a row differs, among those that are the same in all the rows fitted. */
    IntStream newIn(Dataset rows, int row) {
        return IntStream.range(0, rows.layout().width())
                .filter(j -> products.centred(j, j) == 0 && rows.column(j)[row] != products.mean(j));
    }
}
