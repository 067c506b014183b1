package occam.core.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.fit.prior.Frame;
import occam.core.fit.prior.Frame.Feature;
import occam.core.stats.CrossProducts;
import occam.core.stats.FlatProjection;

/** Settles which columns a fit has, from its options and the cross-products. */
final class Frames {
    private Frames() {}

    /** Sorts the given columns, and those that the options force in, setting aside any that add nothing. */
    static Frame of(CrossProducts products, int[] columns, FitOptions options) {
        Layout layout = products.layout();
        int[] wanted = layout.columnsOf(options.always());
        int[] all = IntStream.concat(Arrays.stream(wanted), Arrays.stream(columns))
                .distinct()
                .toArray();
        boolean intercept = options.intercept();

        double[] priorMeans = options.priorMean().over("--prior-mean", "feature column", layout.columns(), 0);
        double[] alphas = options.fixed().alpha().over("--alpha", "feature column", layout.columns(), Double.NaN);
        FlatProjection flat = new FlatProjection(products, intercept, wanted, all);
        List<Integer> forced = Arrays.stream(flat.forced()).boxed().toList();
        List<Feature> features = new ArrayList<>();
        List<String> constant = new ArrayList<>();
        List<String> redundant = new ArrayList<>();
        for (int j = 0; j < all.length; j++) {
            int column = all[j];

            if (forced.contains(column)) {
                continue;
            }
            if (j < wanted.length || !flat.isLeft(j)) {
                (flat.isConstant(column) ? constant : redundant)
                        .add(layout.columns().get(column));
            } else {
                double scale =
                        Math.sqrt((intercept ? products.spread(column) : flat.raw(column, column)) / products.rows());
                features.add(new Feature(column, scale, priorMeans[column], alphas[column]));
            }
        }

        requireSomethingToExplain(products, flat);
        return new Frame(intercept, forced, features, warnings(constant, redundant, products));
    }

    private static void requireSomethingToExplain(CrossProducts products, FlatProjection flat) {
        if (flat.freedom() <= 0 && products.absorbedRank() > 0) {
            throw new InvalidInputException(
                    "The absorbed effects and forced columns use up all %,d rows. Absorb a column whose levels repeat.",
                    products.rows());
        }
        if (flat.freedom() <= 0) {
            throw new InvalidInputException(
                    "This fit needs at least %d usable rows, one more than the intercept and forced columns, but has"
                            + " %d. Add rows, or force fewer features in.",
                    products.rows() - flat.freedom() + 1, products.rows());
        }
        Layout layout = products.layout();
        if (flat.isConstant(layout.width())
                && products.spread(layout.width()) > flat.raw(layout.width(), layout.width())) {
            throw new InvalidInputException(
                    "The absorbed effects fit the target \"%s\" exactly, so nothing is left to explain. Absorb fewer columns.",
                    layout.target());
        }
        if (flat.isConstant(layout.width())) {
            throw new InvalidInputException(
                    "The target \"%s\" is the same in every row, so there is nothing to explain. Check --target.",
                    layout.target());
        }
    }

    private static List<String> warnings(List<String> constant, List<String> redundant, CrossProducts products) {
        List<String> warnings = new ArrayList<>();
        if (!constant.isEmpty()) {
            warnings.add(
                    "Set aside as constant" + (products.absorbedRank() > 0 ? " given the absorbed effects: " : ": ")
                            + Words.quoted(constant) + ".");
        }
        if (!redundant.isEmpty()) {
            warnings.add("Set aside as combinations of the forced features: " + Words.quoted(redundant) + ".");
        }
        return warnings;
    }
}
