package occam.selection.check;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.linalg.Dense;
import occam.core.linalg.ForwardSelection;
import occam.core.stats.CrossProducts;
import occam.core.stats.FlatProjection;

/** Least squares on the features that a quick forward search finds. It stands in for the best model while the rows are checked, at a small share of the cost of a search. */
public final class QuickFit {
    private final CrossProducts products;
    private final Flat flat;
    private final ForwardPath.Best path;
    private final int target;

    /** Its columns, as if all were forced. */
    private final FlatProjection fit;

    private final int[] columns;

    /**
     * The terms that every model has.
     *
     * @param intercept whether there is one
     * @param forced the names of the forced features
     */
    public record Flat(boolean intercept, List<String> forced) {}

    private QuickFit(CrossProducts products, Flat flat, ForwardPath.Best path) {
        this.path = path;
        this.products = products;
        this.flat = flat;
        this.target = products.layout().width();
        this.fit = new FlatProjection(products, flat.intercept(), path.columns(), new int[] {target});
        this.columns = fit.forced();
    }

    /** Searches these cross-products. */
    public static QuickFit of(CrossProducts products, Flat flat) {
        return of(products, flat, term -> true);
    }

    static QuickFit of(CrossProducts products, Flat flat, Predicate<Term> offered) {
        return new QuickFit(products, flat, ForwardPath.of(products, flat, offered));
    }

    /** Returns the fit without curves and products, a few of which can imitate the effects of any clusters. */
    public QuickFit straight() {
        return among(Term::isStraight);
    }

    /** Searches again among some of the terms, unless it has no others. */
    public QuickFit among(Predicate<Term> offered) {
        Layout layout = products.layout();
        return Arrays.stream(path.columns()).allMatch(j -> offered.test(layout.termAt(j)))
                ? this
                : of(products, flat, offered);
    }

    /** Searches again, under another shape of the noise. */
    public QuickFit under(CrossProducts shaped) {
        return of(shaped, flat);
    }

    /** Returns the log evidence and prior of this model under its own shape, which compare across both. */
    public double score() {
        ForwardPath.Best flatAlone =
                new ForwardPath.Best(Arrays.copyOf(path.columns(), path.forced()), path.forced(), 0);
        return new QuickFit(products, flat, flatAlone).logEvidence() + path.score();
    }

    /** The weights have flat priors, which allows for what fitting does to residuals, such as the negative correlation within a category whose rows are together. */
    private double logEvidence() {
        return fit.logEvidence(residual());
    }

    /** Returns the log evidence that its columns gain from another shape of the noise. */
    public double gain(CrossProducts shaped) {
        QuickFit other = new QuickFit(shaped, flat, path);
        return other.columns.length < columns.length ? Double.NEGATIVE_INFINITY : other.logEvidence() - logEvidence();
    }

    /** Returns its score over that of a fit under another shape. Each may take the other's columns, or a lucky path would pass for evidence. */
    public double lead(QuickFit rival) {
        double own = score();
        double other = rival.score();
        return Math.max(own, other + rival.gain(products)) - Math.max(other, own + gain(rival.products));
    }

    /** Returns the columns that it has. Leave the array unchanged. */
    public int[] columns() {
        return path.columns();
    }

    private double residual() {
        return Math.max(ForwardSelection.NOTHING * fit.raw(target, target), fit.get(0, 0));
    }

    /** Returns the noise's variance in a row of weight 1. */
    public double variance() {
        return residual() / (double) Math.max(1, freedom());
    }

    public long freedom() {
        return fit.freedom();
    }

    /** Returns whether the residuals are more than rounding. */
    public boolean leavesNoise() {
        return fit.get(0, 0) > ForwardSelection.NOTHING * fit.raw(target, target);
    }

    /** Returns what the fit leaves of each row's target. */
    public double[] residuals(Dataset rows) {
        double[] residuals = new double[rows.size()];
        double[] slopes = fit.slopes(0);
        for (int j = 0; j <= columns.length; j++) {
            int column = j == columns.length ? target : columns[j];
            double slope = j == columns.length ? 1 : -slopes[j];
            double[] values = rows.column(column);
            double centre = centre(column);
            for (int i = 0; i < residuals.length; i++) {
                residuals[i] += slope * (values[i] - centre);
            }
        }
        return residuals;
    }

    private double centre(int column) {
        return flat.intercept() ? products.mean(column) : 0;
    }

    /** Returns the variance of a row's forecast, over that of the noise. */
    public double leverage(Dataset rows, int row) {
        double[] centred = Dense.tabulate(columns.length, j -> rows.column(columns[j])[row] - centre(columns[j]));
        return 1 / products.totalWeight() + Dense.squares(fit.factor().solveLower(centred));
    }
}
