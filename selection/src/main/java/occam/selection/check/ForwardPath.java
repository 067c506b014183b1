package occam.selection.check;

import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.linalg.Dense;
import occam.core.linalg.ForwardSelection;
import occam.core.stats.CrossProducts;
import occam.core.stats.FlatProjection;

/** Adds whole features one at a time, for as long as their rough evidence and prior rise. */
final class ForwardPath {

    /** Features can be worth having only together, so the path goes this many steps past its peak. */
    private static final int PATIENCE = 6;

    /** A feature of more columns is too costly to try on the off chance. */
    private static final int WIDE = 8;

    /** A curve's columns may depend on each other, and what rounding leaves of one would then seem to fit anything. */
    private static final double SPENT_BEND = 1e-6;

    private final FlatProjection products;
    private final Layout layout;
    private final int target;
    private final double logRows;
    private final int[][] terms;
    private final ForwardSelection fit;

    private ForwardPath(CrossProducts sums, boolean intercept, Predicate<Term> offered) {
        layout = sums.layout();
        target = layout.width();
        logRows = Math.log((double) sums.rows());
        products = new FlatProjection(
                sums, intercept, new int[0], IntStream.rangeClosed(0, target).toArray());
        terms = new int[layout.terms().size()][];
        Arrays.setAll(terms, term -> offered.test(layout.terms().get(term)) ? layout.columnsOf(term) : new int[0]);
        fit = new ForwardSelection(
                Dense.tabulate(target + 1, j -> products.isConstant(j) ? 0 : products.get(j, j)),
                products::row,
                j -> j < target && layout.termAt(j).rivals() > 0 ? SPENT_BEND : ForwardSelection.NOTHING);
    }

    /**
     * The best model on the path.
     *
     * @param columns its columns, the forced ones first
     * @param score its log Bayes factor against the forced ones alone, with its log prior odds
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Best(int[] columns, int forced, double score) {}

    static Best of(CrossProducts products, QuickFit.Flat flat, Predicate<Term> offered) {
        ForwardPath path = new ForwardPath(products, flat.intercept(), offered);
        flat.forced().forEach(name -> path.add(products.layout().term(name)));
        return path.climb(path.terms.length - flat.forced().size());
    }

    /** Leaves at least half the degrees of freedom. */
    private Best climb(int candidates) {
        int forced = fit.columns().size();
        double score = 0;
        int best = fit.columns().size();
        long most = best + freedom() / 2;
        double lead = 0;
        for (int step = 1, idle = 0; idle < PATIENCE && fit.isLeft(target); step++) {
            int term = next(most - fit.columns().size());
            if (term < 0) {
                break;
            }
            double before = fit.residual();
            double freedom = (double) freedom();
            int rank = add(term);
            lead += logBayesFactor(rank, freedom * Math.log(before / fit.residual()))
                    - Math.max(0, Math.log(Math.max(1, candidates - step + 1.0) / step));
            idle++;
            if (lead > 0) {
                best = fit.columns().size();
                score += lead;
                lead = 0;
                idle = 0;
            }
        }
        return new Best(
                fit.columns().stream().limit(best).mapToInt(column -> column).toArray(), forced, score);
    }

    private long freedom() {
        return products.freedom() - fit.columns().size();
    }

    /** The levels of a category are nearly orthogonal, so their separate gains add up. A curve's bends are much alike, and that only bounds theirs. */
    private int next(long room) {
        int chosen = -1;
        double highest = Double.NEGATIVE_INFINITY;
        for (int term = 0; term < terms.length; term++) {
            int rank = 0;
            double gain = 0;
            for (int j : terms[term]) {
                rank += fit.isLeft(j) ? 1 : 0;
                gain += fit.gain(j);
            }
            double score = rank == 0 || rank > room ? Double.NEGATIVE_INFINITY : logBayesFactor(rank, freedom() * gain);
            if (score > highest && rank > 1 && layout.terms().get(term).rivals() > 0) {
                score = logBayesFactor(rank, freedom() * fit.gain(terms[term], products::get));
            }
            if (score > highest && (score > 0 || rank <= WIDE)) {
                highest = score;
                chosen = term;
            }
        }
        return chosen;
    }

    /** Schwarz's approximation, for weights that are free or, if that is better, share a variance. */
    private double logBayesFactor(int rank, double chiSquared) {
        double free = (chiSquared - rank * logRows) / 2;
        double ratio = Math.max(1, chiSquared / rank);
        return rank < 2 ? free : Math.max(free, (rank * (ratio - 1 - Math.log(ratio)) - logRows) / 2);
    }

    /** Returns how many of the term's columns were not yet spent. */
    private int add(int term) {
        int before = fit.columns().size();
        Arrays.stream(terms[term]).forEach(fit::add);
        return fit.columns().size() - before;
    }
}
