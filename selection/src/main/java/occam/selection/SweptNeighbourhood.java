package occam.selection;

import java.util.Optional;
import occam.core.linalg.Cholesky;

/** Zellner's evidence for every neighbour, read off a {@link SweptModel}. */
final class SweptNeighbourhood implements Neighbourhood {
    private final ZellnerScorer scorer;
    private final ZellnerEvidence evidence;
    private final ModelSpace space;
    private final SweptModel model;
    private final Sweep sweep;

    /** Answers where features overlap. */
    private final PlainNeighbourhood plain;

    SweptNeighbourhood(Target target, ZellnerScorer scorer, RowCache rows) {
        this.plain = new PlainNeighbourhood(target);
        this.scorer = scorer;
        this.evidence = scorer.evidence();
        this.space = target.space();
        this.model = new SweptModel(scorer.gram(), space, rows);
        this.sweep = model.sweep();
    }

    @Override
    public Optional<Sweep> sweep() {
        return model.overlaps() ? Optional.empty() : Optional.of(sweep);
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
