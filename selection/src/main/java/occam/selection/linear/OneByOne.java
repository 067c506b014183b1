package occam.selection.linear;

import java.util.Arrays;
import java.util.Optional;
import occam.core.fit.Fit;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.selection.search.Neighbourhood;
import occam.selection.search.Scorer;
import occam.selection.space.Subset;
import occam.selection.space.Unit;
import org.jspecify.annotations.Nullable;

/**
 * Zellner's evidence for neighbours that are asked for one at a time. A move costs O(k³) and a neighbour O(k²), however many columns
 * there are, so it suits a sampler that passes most of them by.
 */
final class OneByOne extends Scorer {
    private static final long serialVersionUID = 1L;

    /** With less than this share of it left, a column is judged by a plain fit. */
    private static final double CLEAR = 1e-6;

    private final LeastSquaresScorer scorer;
    private final Gram gram;

    OneByOne(LeastSquaresScorer scorer) {
        super(scorer.space());
        this.scorer = scorer;
        this.gram = scorer.gram();
        gram.hold(gram.target());
    }

    @Override
    public Optional<Fit> fit(Subset subset) {
        return scorer.fit(subset);
    }

    @Override
    public int width() {
        return scorer.width();
    }

    @Override
    public int[] forced() {
        return scorer.forced();
    }

    @Override
    public double stepCost(Subset near) {
        double size = space().columns(near).length;
        return space().count() * (200 + size * (15 + size / 2));
    }

    @Override
    public Neighbourhood.Source neighbourhoods() {
        return Near::new;
    }

    private final class Near implements Neighbourhood {
        private Subset current = Subset.EMPTY;
        private int[] columns = new int[0];
        private @Nullable Cholesky factor;
        private double[] z = new double[0];
        private double residual = 1;
        private double background = 1;
        private int rank;
        private double own;

        /** The log Bayes factor of the shrunk units alone. */
        private double ofShrunk;

        @Override
        public Neighbourhood copy() {
            Near copy = new Near();
            copy.moveTo(current);
            return copy;
        }

        @Override
        public void moveTo(Subset subset) {
            current = subset;
            columns = space().columns(subset);
            Arrays.stream(columns).forEach(gram::hold);
            Cholesky made = gram.factor(columns).orElse(null);
            factor = made;
            own = made == null
                    ? scorer.logBayesFactor(subset)
                    : scorer.fit(columns, made).logBayesFactor();
            if (made != null) {
                z = made.solveLower(gram.withTarget(columns));
                residual = 1 - Dense.squares(z);
                rank = (int) Arrays.stream(columns)
                        .filter(column -> Double.isNaN(scorer.logVolume(column)))
                        .count();
                background = ZellnerEvidence.clamp(1 - Vector.dot(z, z, z.length - rank));
                ofShrunk = own - ofOthers(rank, 0);
            }
        }

        private double ofOthers(int count, double gain) {
            return scorer.evidence().logBayesFactor(count, SweptNeighbourhood.share(residual - gain, background));
        }

        @Override
        public void flip(int unit) {
            moveTo(current.flip(unit));
        }

        @Override
        public double logBayesFactor() {
            return own;
        }

        @Override
        public double flipped(int unit) {
            Unit flipped = space().unit(unit);
            if (factor != null && flipped.columns.length == 1 && !flipped.shrunk && !current.contains(unit)) {
                int column = flipped.columns[0];
                double[] products = new double[columns.length];
                for (int i = 0; i < products.length; i++) {
                    products[i] = gram.get(column, columns[i]);
                }
                double[] along = factor.solveLower(products);
                double left = 1 - Dense.squares(along);
                if (left > CLEAR + gram.rounding(column)) {
                    double pull = gram.get(column, gram.target()) - Vector.dot(along, z, z.length);
                    return ofShrunk + ofOthers(rank + 1, pull * pull / left);
                }
            }
            return scorer.logBayesFactor(current.flip(unit));
        }
    }
}
