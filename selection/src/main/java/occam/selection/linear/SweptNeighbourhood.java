package occam.selection.linear;

import java.util.Arrays;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.selection.linear.ZellnerEvidence.PowerLaw;
import occam.selection.search.Neighbourhood;
import occam.selection.search.Tally;
import occam.selection.space.Dilution;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/** Zellner's evidence for every neighbour, read off one {@link SweptModel} of all its units and one of the shrunk ones. */
final class SweptNeighbourhood implements Neighbourhood {
    /** A power up to this logarithm cannot overflow. */
    private static final double MOST_LOG = 600;

    private final LeastSquaresScorer scorer;
    private final ZellnerEvidence evidence;
    private final ModelSpace space;
    private final SweptModel model;
    private final SweptModel shrunk;
    private final Sweep sweep;

    /** By unit: its column if it is simple and free of heredity, otherwise −1. */
    private final int[] looseColumns;

    private final double[] residuals;
    private final double[] explained;
    private final double[] bestBase;

    /** The log Bayes factor of the shrunk units alone. */
    private double ofShrunk;

    SweptNeighbourhood(LeastSquaresScorer scorer, RowCache rows) {
        this(
                scorer,
                new SweptModel(scorer.gram(), scorer.space(), scorer.space().units(unit -> true), rows),
                new SweptModel(scorer.gram(), scorer.space(), scorer.space().units(unit -> unit.shrunk), rows));
    }

    private SweptNeighbourhood(LeastSquaresScorer scorer, SweptModel model, SweptModel shrunk) {
        this.scorer = scorer;
        this.evidence = scorer.evidence();
        this.space = scorer.space();
        this.model = model;
        this.shrunk = shrunk;
        this.sweep = model.sweep();
        this.residuals = new double[space.count()];
        this.explained = new double[space.count()];
        this.bestBase = new double[space.count()];
        this.looseColumns = new int[space.count()];
        Arrays.setAll(
                looseColumns, u -> space.isLoose(u) && space.unit(u).needs.length == 0 ? space.unit(u).columns[0] : -1);
        weighShrunk();
    }

    @Override
    public Neighbourhood copy() {
        return new SweptNeighbourhood(scorer, new SweptModel(model), new SweptModel(shrunk));
    }

    @Override
    public Dilution.Follower following(Dilution dilution) {
        return dilution instanceof Correlations pivots ? pivots.follower(model, scorer.gram()) : dilution.follower();
    }

    SweptModel model() {
        return model;
    }

    SweptModel shrunk() {
        return shrunk;
    }

    /** Returns the rank under Zellner's A. */
    int rank() {
        return sweep.rank() - shrunk.sweep().rank();
    }

    /** Returns the share of the base model's residual that the shrunk units leave. */
    private double background() {
        return ZellnerEvidence.clamp(shrunk.sweep().residual());
    }

    /** Joining takes a few vector loops and no logarithm for each unit, and so does leaving under the {@link PowerLaw}. */
    @Override
    public Batch weighAtOnce(double[] odds, int[] others) {
        int rank = rank();
        double scale = 1 / background();
        double r = share(sweep.residual(), background());
        boolean leavesByLaw = r >= evidence.powerLawFrom(Math.max(1, rank - 1)) && r >= evidence.powerLawFrom(rank);
        double least = r;
        int count = 0;
        sweep.flipped(looseColumns, r, scale, residuals);
        for (int unit = 0; unit < looseColumns.length; unit++) {
            double left = residuals[unit];
            if (left < r) {
                least = left < least ? left : least;
            } else if (Double.isNaN(left) || (!leavesByLaw && sweep.includes(looseColumns[unit]))) {
                others[count++] = unit;
                residuals[unit] = r;
            }
        }
        boolean joinsByLaw = least >= evidence.powerLawFrom(rank + 1);
        if (least < Rounding.EXACT_FIT * scale || (leavesByLaw && !joinsByLaw)) {
            return Batch.none(others);
        }
        if (joinsByLaw) {
            power(odds, residuals, evidence.powerLaw(), least);
        } else if (evidence instanceof ZellnerEvidence.Optimised
                && r < evidence.powerLawFrom(rank + 1)
                && (rank + 1) * Math.log((1 - least) / (1 - r)) < MOST_LOG) {
            // With g at its best the evidence is in proportion to (1 − r)^(−k/2) r^(−(d − k)/2).
            for (int unit = 0; unit < odds.length; unit++) {
                explained[unit] = 1 - residuals[unit];
            }
            power(odds, residuals, new PowerLaw(0, 0, scorer.gram().freedom() - rank - 1), least);
            power(residuals, explained, new PowerLaw(0, 0, rank + 1L), 1 - least);
            Dense.multiply(odds, odds, residuals);
        } else {
            return Batch.none(others);
        }
        double joining = evidence.logBayesFactor(rank + 1, least) - evidence.logBayesFactor(rank, r);
        return new Batch(joining, joining + 2 * evidence.powerLaw().penalty(), count);
    }

    /** Sets out to the law at each r over the law at the best. It overwrites r. */
    private void power(double[] out, double[] r, PowerLaw law, double best) {
        Arrays.fill(bestBase, law.base(best));
        LaneMath.relativeEvidence(out, r, law, bestBase, r, out.length);
    }

    @Override
    public void moveTo(Subset subset) {
        model.moveTo(subset);
        shrunk.moveTo(subset.where(unit -> space.unit(unit).shrunk));
        weighShrunk();
    }

    @Override
    public void flip(int unit) {
        model.flip(unit);
        if (space.unit(unit).shrunk) {
            shrunk.flip(unit);
            weighShrunk();
        }
    }

    private void weighShrunk() {
        ofShrunk = scorer.ofShrunk(background(), shrunk.sweep().logDeterminant());
        for (int i = 0; i < shrunk.subset().size(); i++) {
            ofShrunk += scorer.logVolume(space.unit(shrunk.subset().get(i)).columns[0]);
        }
    }

    @Override
    public double logBayesFactor() {
        return ofShrunk + evidence.logBayesFactor(rank(), share(sweep.residual(), background()));
    }

    @Override
    public double flipped(int unit) {
        SweptModel.Effect effect = model.effect(unit);
        int sign = model.subset().contains(unit) ? -1 : 1;
        double residual = sweep.residual() - sign * effect.gain();
        if (effect.rank() == 0) {
            return Double.NEGATIVE_INFINITY;
        }
        if (!space.unit(unit).shrunk) {
            return ofShrunk + evidence.logBayesFactor(rank() + sign * effect.rank(), share(residual, background()));
        }
        SweptModel.Effect alone = shrunk.effect(unit);
        double left = ZellnerEvidence.clamp(shrunk.sweep().residual() - sign * alone.gain());
        return ofShrunk
                + scorer.ofShrunk(left / background(), sign * alone.logDeterminant())
                + sign * scorer.logVolume(space.unit(unit).columns[0])
                + evidence.logBayesFactor(rank(), share(residual, left));
    }

    static double share(double residual, double background) {
        return Math.min(1, ZellnerEvidence.clamp(residual) / background);
    }

    /** A unit that is shrunk or overlaps counts only while it is in, since its weights on joining are costly. */
    @Override
    public void addCoefficients(int unit, double conditional, double weight, Tally tally) {
        int[] columns = space.unit(unit).columns;
        boolean in = model.subset().contains(unit);
        SweptModel.Effect effect = model.effect(unit);
        double counted =
                weight * (!space.unit(unit).shrunk && effect.rank() == columns.length ? conditional : in ? 1 : 0);
        if (counted == 0) {
            return;
        }
        tally.inclusion[unit] += counted;
        int rank = rank() + (in ? 0 : columns.length);
        double r = share(sweep.residual() - (in ? 0 : effect.gain()), background());
        double s = evidence.shrinkage(rank, r);
        double squared = evidence.squaredShrinkage(rank, r);
        double spread = background() * scorer.spread(s, squared, r);
        if (in) {
            for (int column : columns) {
                if (shrunk.sweep().includes(column)) {
                    double mean =
                            s * sweep.weight(column) + (1 - s) * shrunk.sweep().weight(column);
                    double variance = spread
                            * (sweep.inverse(column, column)
                                    + (1 - s) / s * shrunk.sweep().inverse(column, column));
                    add(column, mean, mean * mean + variance, counted, tally);
                } else if (sweep.includes(column)) {
                    double slope = sweep.weight(column);
                    add(
                            column,
                            s * slope,
                            squared * slope * slope + spread * sweep.inverse(column, column),
                            counted,
                            tally);
                }
            }
        } else if (columns.length == 1) {
            double inverse = 1 / sweep.unexplained(columns[0]);
            double slope = sweep.covariance(columns[0]) * inverse;
            add(columns[0], s * slope, squared * slope * slope + spread * inverse, counted, tally);
        } else {
            Cholesky block = model.basis(unit).factor();
            double[] slopes = block.solve(model.covariances(columns));
            double[][] inverse = block.inverse();
            for (int i = 0; i < columns.length; i++) {
                add(
                        columns[i],
                        s * slopes[i],
                        squared * slopes[i] * slopes[i] + spread * inverse[i][i],
                        counted,
                        tally);
            }
        }
    }

    private void add(int column, double first, double second, double weight, Tally tally) {
        double unit = scorer.gram().unitOf(column);
        tally.first[column] += weight * unit * first;
        tally.second[column] += weight * unit * unit * second;
    }
}
