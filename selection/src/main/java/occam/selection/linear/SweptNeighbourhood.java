package occam.selection.linear;

import java.util.Arrays;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Rounding;
import occam.selection.linear.ZellnerEvidence.PowerLaw;
import occam.selection.search.Neighbourhood;
import occam.selection.search.PlainNeighbourhood;
import occam.selection.search.Tally;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/** Zellner's evidence for every neighbour, read off a {@link SweptModel}. */
final class SweptNeighbourhood implements Neighbourhood {
    private final LeastSquaresScorer scorer;
    private final ZellnerEvidence evidence;
    private final ModelSpace space;
    private final SweptModel model;
    private final Sweep sweep;

    /** Answers where features overlap. */
    private final PlainNeighbourhood plain;

    /** By unit: its column if it is simple and free of heredity, otherwise −1. */
    private final int[] looseColumns;

    private final double[] residuals;
    private final double[] bestBase;

    SweptNeighbourhood(LeastSquaresScorer scorer, RowCache rows) {
        this.plain = new PlainNeighbourhood(scorer);
        this.scorer = scorer;
        this.evidence = scorer.evidence();
        this.space = scorer.space();
        this.residuals = new double[space.count()];
        this.bestBase = new double[space.count()];
        this.looseColumns = new int[space.count()];
        Arrays.setAll(
                looseColumns, u -> space.isLoose(u) && space.unit(u).needs.length == 0 ? space.unit(u).columns[0] : -1);
        this.model = new SweptModel(scorer.gram(), space, rows);
        this.sweep = model.sweep();
    }

    /** Where the evidence follows its {@link PowerLaw} this takes a few vector loops, and no logarithm for each unit. */
    @Override
    public Batch weighAtOnce(double[] odds, int[] others) {
        int rank = sweep.rank();
        double r = sweep.residual();
        if (model.overlaps() || r < evidence.powerLawFrom(rank)) {
            return Batch.none(others);
        }
        double least = r;
        double leastOnLeaving = 1;
        int count = 0;
        for (int unit = 0; unit < looseColumns.length; unit++) {
            double gain = looseColumns[unit] < 0 ? Double.NaN : sweep.gain(looseColumns[unit]);
            if (Double.isNaN(gain)) {
                others[count++] = unit;
                residuals[unit] = r;
            } else if (sweep.includes(looseColumns[unit])) {
                residuals[unit] = r + gain;
                leastOnLeaving = Math.min(leastOnLeaving, r + gain);
            } else {
                residuals[unit] = r - gain;
                least = r - gain < least ? r - gain : least;
            }
        }
        if (least < Math.max(Rounding.EXACT_FIT, evidence.powerLawFrom(rank + 1))
                || leastOnLeaving < evidence.powerLawFrom(Math.max(0, rank - 1))) {
            return Batch.none(others);
        }
        PowerLaw law = evidence.powerLaw();
        Arrays.fill(bestBase, law.base(least));
        LaneMath.relativeEvidence(odds, residuals, law, bestBase, residuals, odds.length);
        double bestFit = 0.5 * law.power() * Math.log(law.base(r) / law.base(least));
        return new Batch(bestFit - law.penalty(), bestFit + law.penalty(), count);
    }

    @Override
    public void moveTo(Subset subset) {
        model.moveTo(subset);
    }

    @Override
    public void flip(int unit) {
        model.flip(unit);
    }

    @Override
    public double logBayesFactor() {
        return evidence.logBayesFactor(sweep.rank(), ZellnerEvidence.clamp(sweep.residual()));
    }

    @Override
    public double flipped(int unit) {
        int[] columns = space.unit(unit).columns;
        double gain = model.gain(unit);
        if (Double.isNaN(gain)) {
            plain.moveTo(model.subset());
            return columns.length > 1 || model.hasBlock() ? plain.flipped(unit) : Double.NEGATIVE_INFINITY;
        }
        int sign = sweep.includes(columns[0]) ? -1 : 1;
        return evidence.logBayesFactor(
                sweep.rank() + sign * columns.length, ZellnerEvidence.clamp(sweep.residual() - sign * gain));
    }

    @Override
    public void addCoefficients(int unit, double weight, Tally tally) {
        int[] columns = space.unit(unit).columns;
        double gain = model.gain(unit);
        if (Double.isNaN(gain)) {
            plain.moveTo(model.subset());
            plain.addCoefficients(unit, weight, tally);
            return;
        }
        if (sweep.includes(columns[0])) {
            for (int column : columns) {
                add(column, sweep.weight(column), sweep.inverse(column, column), sweep.rank(), 0, weight, tally);
            }
            return;
        }
        int rank = sweep.rank() + columns.length;
        if (columns.length == 1) {
            double inverse = 1 / sweep.unexplained(columns[0]);
            add(columns[0], sweep.covariance(columns[0]) * inverse, inverse, rank, gain, weight, tally);
            return;
        }
        Cholesky block = model.block(unit).orElseThrow();
        double[] slopes = block.solve(model.side(columns));
        double[][] inverse = block.inverse();
        for (int i = 0; i < columns.length; i++) {
            add(columns[i], slopes[i], inverse[i][i], rank, gain, weight, tally);
        }
    }

    private void add(int column, double slope, double inverse, int rank, double gain, double weight, Tally tally) {
        double r = ZellnerEvidence.clamp(sweep.residual() - gain);
        double s = evidence.shrinkage(rank, r);
        double squared = evidence.squaredShrinkage(rank, r);
        double unit = scorer.gram().unitOf(column);
        tally.first[column] += weight * unit * s * slope;
        tally.second[column] +=
                weight * unit * unit * (squared * slope * slope + scorer.spread(s, squared, r) * inverse);
    }
}
