package occam.core.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.linalg.Basis;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;

/**
 * Which columns a model has, and how each is treated. It is settled once, and then holds for every shape of the noise.
 *
 * @param intercept whether there is one, with a flat prior
 * @param forced the other columns with flat priors, which are independent
 * @param features the columns that A applies to, in increasing order
 * @param warnings about columns that were set aside
 */
record Frame(boolean intercept, List<Integer> forced, List<Feature> features, List<String> warnings) {
    /** A spread this small beside the mean is rounding. */
    private static final double ROUNDING = 4e-16;

    /**
     * A column that A applies to.
     *
     * @param scale its standard deviation or, without an intercept, its root mean square
     * @param priorMean w₀ in the user's units
     * @param alpha its α if the user fixed it, or NaN
     */
    record Feature(int column, double scale, double priorMean, double alpha) {}

    /** Sorts the given columns, and those that the options force in, setting aside any that add nothing. */
    static Frame of(CrossProducts products, int[] columns, FitOptions options) {
        Layout layout = products.layout();
        int[] wanted = forcedColumns(layout, options);
        int[] all = IntStream.concat(Arrays.stream(wanted), Arrays.stream(columns))
                .distinct()
                .toArray();
        boolean intercept = options.intercept();
        double[] squares = Arrays.stream(all)
                .mapToDouble(column -> squares(products, intercept, column))
                .toArray();
        double[] priorMeans = options.priorMean().over("--prior-mean", "feature column", layout.columns(), 0);
        double[] alphas = options.fixed().alpha().over("--alpha", "feature column", layout.columns(), Double.NaN);
        int[] varying =
                IntStream.range(0, wanted.length).filter(j -> squares[j] > 0).toArray();
        Basis flat = new Basis(
                varying.length,
                (i, j) -> product(products, intercept, all[varying[i]], all[varying[j]]),
                i -> Basis.ROUNDING * squares[varying[i]]);
        List<Integer> forced =
                Arrays.stream(flat.pick(varying)).mapToObj(j -> all[j]).toList();
        List<Feature> features = new ArrayList<>();
        List<String> constant = new ArrayList<>();
        List<String> redundant = new ArrayList<>();
        for (int j = 0; j < all.length; j++) {
            int column = all[j];
            double[] loadings = flat.loadings(f -> product(products, intercept, all[varying[f]], column));
            double left = squares[j] - Vector.dot(loadings, loadings, loadings.length);
            if (forced.contains(column)) {
                continue;
            }
            if (j < wanted.length || !(left > flat.rounding(loadings, Basis.ROUNDING * squares[j]))) {
                (squares[j] > 0 ? redundant : constant).add(layout.columns().get(column));
            } else {
                double scale = Math.sqrt(squares[j] / products.rows());
                features.add(new Feature(column, scale, priorMeans[column], alphas[column]));
            }
        }
        Frame frame = new Frame(intercept, forced, features, warnings(constant, redundant));
        frame.requireSomethingToExplain(products);
        return frame;
    }

    static int[] forcedColumns(Layout layout, FitOptions options) {
        return columnsOf(layout, options.always());
    }

    /** Returns the columns of the named terms, in increasing order. */
    static int[] columnsOf(Layout layout, List<String> terms) {
        return terms.stream()
                .flatMapToInt(name -> Arrays.stream(layout.columnsOf(layout.term(name))))
                .distinct()
                .sorted()
                .toArray();
    }

    /** Returns xᵢᵀBxⱼ once the intercept, if there is one, is integrated out. */
    static double product(CrossProducts products, boolean intercept, int i, int j) {
        return intercept ? products.centred(i, j) : products.uncentred(i, j);
    }

    /** Returns the same flat terms with other features. */
    Frame with(List<Feature> chosen) {
        return new Frame(intercept, forced, chosen, warnings);
    }

    /** Returns every column in the model, in increasing order. */
    int[] columns() {
        return IntStream.concat(
                        forced.stream().mapToInt(Integer::intValue),
                        features.stream().mapToInt(Feature::column))
                .sorted()
                .toArray();
    }

    /** Returns the rank of the terms with flat priors. */
    int flatRank() {
        return forced.size() + (intercept ? 1 : 0);
    }

    private static double squares(CrossProducts products, boolean intercept, int column) {
        double squares = product(products, intercept, column, column);
        double rounding = ROUNDING * products.mean(column);
        return squares > products.totalWeight() * rounding * rounding ? squares : 0;
    }

    private void requireSomethingToExplain(CrossProducts products) {
        if (products.rows() <= flatRank()) {
            throw new InvalidInputException(
                    "This fit needs at least %d usable rows, one more than the intercept and forced columns, but has"
                            + " %d. Add rows, or force fewer features in.",
                    flatRank() + 1, products.rows());
        }
        Layout layout = products.layout();
        if (squares(products, intercept, layout.width()) == 0) {
            throw new InvalidInputException(
                    "The target \"%s\" is the same in every row, so there is nothing to explain. Check --target.",
                    layout.target());
        }
    }

    private static List<String> warnings(List<String> constant, List<String> redundant) {
        List<String> warnings = new ArrayList<>();
        if (!constant.isEmpty()) {
            warnings.add("Set aside as constant: " + Words.quoted(constant) + ".");
        }
        if (!redundant.isEmpty()) {
            warnings.add("Set aside as combinations of the forced features: " + Words.quoted(redundant) + ".");
        }
        return warnings;
    }
}
