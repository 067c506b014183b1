package occam.selection.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.fit.noise.Settled;
import occam.core.linalg.Dense;
import occam.selection.search.Effort;
import occam.selection.search.MixtureScorer;
import occam.selection.search.Scorer;
import occam.selection.search.Stepwise;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/**
 * Finds the variance of each shrunk unit, in turn with a greedy search of the models. A search then holds each variance
 * where it peaks, and pays what integrating it out costs in the best model. Where a few levels leave a variance so loose
 * that this would misjudge a feature nested in them, the search integrates over it in every model.
 */
public final class VarianceSearch {
    /** Effects of half the noise's sd, which a few rows a level can show. */
    private static final double START = Math.log(0.25);

    /** With more levels than this, a variance is known to a fifth, and Student's t is nearly normal. */
    public static final int FEW_LEVELS = 50;

    /** Integrating multiplies the cost by about ten, so a costly search does it only for a larger error. */
    private static final double CHEAP_STEP = 2e4;

    /** The grid reaches to where the posterior has fallen by this many nats. */
    private static final double TAIL = 7;

    private static final int MOST_NODES = 16;

    private final Gram gram;
    private final ModelSpace space;
    private final ZellnerEvidence evidence;
    private final int[] shrunk;

    /** By unit. */
    private final double[] logVariances;

    private final double[] logOccamFactors;
    private final int[][] related;

    /** A scorer at the present variances, and a model under it. */
    private record Trial(LeastSquaresScorer scorer, OwnVariances prior, SweptNeighbourhood near) {
        VarianceCurve curve(int unit) {
            return new VarianceCurve(scorer, prior, near, unit);
        }

        Subset subset() {
            return near.model().subset();
        }

        double score() {
            return near.logBayesFactor()
                    + scorer.space().logPrior(scorer.space().totals(subset()));
        }

        Trial flipped(int unit) {
            SweptNeighbourhood other = (SweptNeighbourhood) near.copy();
            other.flip(unit);
            return new Trial(scorer, prior, other);
        }
    }

    private VarianceSearch(Gram gram, ModelSpace space, ZellnerEvidence evidence) {
        this.gram = gram;
        this.space = space;
        this.evidence = evidence;
        this.shrunk = space.units(unit -> unit.shrunk);
        this.logVariances = new double[space.count()];
        this.logOccamFactors = new double[space.count()];
        this.related = new int[shrunk.length][];
        Arrays.fill(logVariances, START);
        Arrays.setAll(
                related,
                unit -> IntStream.range(0, space.count())
                        .filter(other ->
                                other != unit && gram.relates(space.unit(unit).columns, space.unit(other).columns))
                        .toArray());
    }

    /** Returns the scorer for a space whose first units are shrunk. */
    public static Scorer scorer(Gram gram, ModelSpace space, ZellnerEvidence evidence, Effort effort) {
        return new VarianceSearch(gram, space, evidence).run(effort);
    }

    /** A greedy search under the variances, which have then been fitted to its model, and whether neither moved. */
    private record Round(Trial trial, boolean still) {}

    private Scorer run(Effort effort) {
        Trial end = Settled.from(
                        round(Subset.EMPTY, effort),
                        last -> last.still ? Optional.empty() : Optional.of(round(last.trial.subset(), effort)),
                        effort.deadline()::hasPassed)
                .state()
                .trial;
        return effort.deadline().hasPassed() ? end.scorer() : integrated(end);
    }

    private Round round(Subset before, Effort effort) {
        OwnVariances prior = prior();
        LeastSquaresScorer scorer = scorer(prior);
        SweptNeighbourhood near = new SweptNeighbourhood(scorer, new RowCache(scorer.gram()));
        Subset best = Stepwise.climb(scorer, near, before, effort);
        Trial trial = new Trial(scorer, prior, near);
        double[] earlier = logVariances.clone();
        for (int unit = 0; unit < shrunk.length && !effort.deadline().hasPassed(); unit++) {
            refit(trial, unit);
        }
        return new Round(
                trial,
                best.equals(before)
                        && Arrays.stream(shrunk)
                                .filter(best::contains)
                                .allMatch(unit -> Math.abs(logVariances[unit] - earlier[unit]) < 0.5));
    }

    /** A unit that is out takes the variance of its likeliest way in: beside the others, or in place of a related one. */
    private void refit(Trial trial, int unit) {
        VarianceCurve chosen = trial.curve(unit);
        Subset best = trial.subset();
        double highest = chosen.logBayesFactor()
                + space.logPrior(space.totals(best.flip(unit)))
                + trial.near().logBayesFactor();
        for (int other : related[unit]) {
            if (!best.contains(unit) && best.contains(other)) {
                Trial swapped = trial.flipped(other);
                VarianceCurve curve = swapped.curve(unit);
                double score = curve.logBayesFactor()
                        + space.logPrior(space.totals(swapped.subset().flip(unit)))
                        + swapped.near().logBayesFactor();
                chosen = score > highest ? curve : chosen;
                highest = Math.max(score, highest);
            }
        }
        logVariances[unit] = chosen.peak;
        logOccamFactors[unit] = chosen.logOccamFactor(chosen.peak);
    }

    /** Returns the scorer that integrates over the variance which moves some feature's probability most, if any does. */
    private Scorer integrated(Trial trial) {
        boolean cheap = trial.scorer().stepCost(trial.subset()) < CHEAP_STEP;
        double largest = 0;
        int loosest = -1;
        List<VarianceCurve> covered = List.of();
        for (int unit : shrunk) {
            if (!trial.subset().contains(unit) || space.unit(unit).columns.length > FEW_LEVELS) {
                continue;
            }
            double least = cheap && !isCurve(unit) ? 0.005 : 0.1;
            List<VarianceCurve> curves = new ArrayList<>(List.of(trial.curve(unit)));
            double held = Math.log(trial.prior().variance(unit));
            for (int other : related[unit]) {
                if (trial.near().flipped(other) > Double.NEGATIVE_INFINITY
                        && space.allows(trial.subset().flip(other))) {
                    Trial flipped = trial.flipped(other);
                    VarianceCurve curve = flipped.curve(unit);
                    double logOdds = flipped.score() - trial.score();
                    double error = Math.abs(logistic(logOdds
                                    + curve.logOccamFactor(held)
                                    - curves.get(0).logOccamFactor(held))
                            - logistic(logOdds));
                    if (error > 1e-3) {
                        curves.add(curve);
                    }
                    if (error > Math.max(least, largest)) {
                        largest = error;
                        loosest = unit;
                        covered = curves;
                    }
                }
            }
        }
        return loosest < 0 ? scorer(prior()) : mixture(loosest, covered, cheap && !isCurve(loosest) ? 1 : 2);
    }

    /** Curves make a search too large to enumerate, and a sampler ten times as slow would lose more than the integral gains. */
    private boolean isCurve(int unit) {
        return gram.products().layout().terms().get(space.unit(unit).terms[0]).rivals() > 0;
    }

    /** With nodes two standard deviations apart the trapezoid rule is still good to 2%. */
    private Scorer mixture(int unit, List<VarianceCurve> curves, int coarseness) {
        double from = curves.stream()
                .mapToDouble(curve -> tail(curve, -1, TAIL / coarseness))
                .min()
                .orElseThrow();
        double to = curves.stream()
                .mapToDouble(curve -> tail(curve, 1, TAIL / coarseness))
                .max()
                .orElseThrow();
        int nodes = (int) Math.min(
                MOST_NODES, Math.ceil((to - from) / (coarseness * curves.get(0).sd())));
        List<Scorer> parts = new ArrayList<>();
        for (int node = 0; node < nodes; node++) {
            logVariances[unit] = from + (node + 0.5) * (to - from) / nodes;
            // The parts weigh alike, so that models without the unit are unchanged; the prior's mass goes with the
            // unit.
            logOccamFactors[unit] = VarianceCurve.logPrior(logVariances[unit]) + Math.log(to - from);
            parts.add(scorer(prior()));
        }
        return new MixtureScorer(parts, new double[nodes]);
    }

    private static double tail(VarianceCurve curve, int direction, double drop) {
        double point = curve.peak;
        while (curve.logPosterior(point) > curve.logPosterior(curve.peak) - drop) {
            point += direction * curve.sd() / 4;
        }
        return point;
    }

    private static double logistic(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }

    private OwnVariances prior() {
        return new OwnVariances(
                gram.products(),
                space,
                Arrays.stream(logVariances).map(Math::exp).toArray());
    }

    private LeastSquaresScorer scorer(OwnVariances prior) {
        Gram ridged = new Gram(gram, prior);
        double[] logVolumes = Dense.filled(gram.target(), Double.NaN);
        for (int unit : shrunk) {
            int[] columns = space.unit(unit).columns;
            double logScales = 0;
            for (int column : columns) {
                logVolumes[column] = 0;
                logScales += Math.log(ridged.scale(column));
            }
            logVolumes[columns[0]] = prior.logDeterminant(columns) / 2 + logScales + logOccamFactors[unit];
        }
        return new LeastSquaresScorer(ridged, space, evidence, logVolumes);
    }
}
