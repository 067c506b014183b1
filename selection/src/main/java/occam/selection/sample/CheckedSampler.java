package occam.selection.sample;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import occam.core.Seeds;
import occam.core.linalg.Dense;
import occam.core.predict.Posterior;
import occam.core.probability.LogSum;
import occam.selection.search.Effort;
import occam.selection.search.Ensemble;
import occam.selection.search.Outcome;
import occam.selection.search.Scorer;
import occam.selection.search.Tally;
import occam.selection.search.Walker;
import occam.selection.space.Draw;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;

/** Runs {@link CheckedChain}s in rounds, for a scorer whose fits are costly beside a proposer's, or for a very wide table. */
public final class CheckedSampler extends Sampling {
    private static final int WARM_UP = 6;
    private static final int FIRST_SWEEPS = Rota.TURNS;
    /** At most so many additions to the best model, down to these log odds, are fitted to correct the approximation. */
    private static final int MOST_CORRECTED = 200;

    private static final double LEAST_CORRECTED = -9;
    /** Shrinks the slope on the luck of a unit that few jumps moved. */
    private static final double LEAST_LUCK = 2;

    private static final int MOST_DRAWS = 2000;

    private final Scorer proposer;
    private final KnownModels known;
    private final List<CheckedChain> chains = new ArrayList<>();
    private final Map<Subset, Integer> visits = new LinkedHashMap<>();
    private final List<Double> logInverseTotals = new ArrayList<>();
    private Rota rota = Rota.all(0);
    private Subset planned = Subset.EMPTY;
    private long sweeps;
    private double sweepWork;

    /** Starts the chains around the best of the known models. */
    public CheckedSampler(Scorer scorer, Scorer proposer, Effort effort, List<Scored> found) {
        super(scorer, effort, found);
        this.proposer = proposer;
        this.known = new KnownModels(scorer);
    }

    @Override
    void extend(double excess) {
        round((int) Math.min(1e5, (double) sweeps * Math.max(0.2, Math.min(0.5, excess * excess - 1))));
    }

    @Override
    double spent() {
        return sweepWork + known.work();
    }

    private Scored best() {
        return top.ranked().get(0);
    }

    private Walker walker(Subset start) {
        return new Walker(scorer.space(), proposer.neighbourhoods().create(), start);
    }

    @Override
    void settle() {
        if (chains.isEmpty()) {
            Subset start = best().subset();
            double[] corrections = corrections(start);
            plan();
            chains.addAll(effort.execution().map(CHAINS, number -> {
                CheckedChain chain = new CheckedChain(
                        known, walker(start), corrections, rota, Seeds.generator(effort.seed(), number));
                if (!effort.deadline().hasPassed()) {
                    chain.scatter();
                }
                return chain;
            }));

            round(WARM_UP);
            restart();
        }
        while (sweeps == 0) {
            round(effort.deadline().hasPassed() ? 1 : FIRST_SWEEPS);
        }
    }

    private void plan() {
        planned = best().subset();
        rota = Rota.of(top.ranked(), scorer.space().count(), () -> walker(planned), effort);
    }

    /** A feature that nearly separates some rows gains more than the approximation says, and might never be proposed. */
    private double[] corrections(Subset start) {
        Walker near = walker(start);
        double[] changes = Dense.tabulate(
                near.units(), unit -> near.includes(unit) ? Double.NEGATIVE_INFINITY : near.change(unit));
        List<Integer> units = IntStream.range(0, changes.length)
                .filter(unit -> changes[unit] > LEAST_CORRECTED)
                .boxed()
                .sorted(Comparator.comparingDouble(unit -> -changes[unit]))
                .limit(effort.deadline().hasPassed() ? 0 : MOST_CORRECTED)
                .toList();
        List<Double> scores = effort.execution().map(units.size(), i -> known.get(start.flip(units.get(i))).score);
        double[] corrections = new double[changes.length];
        for (int i = 0; i < units.size(); i++) {
            int unit = units.get(i);
            top.offer(start.flip(unit), scores.get(i));
            corrections[unit] = Math.max(-DISCOVERY, scores.get(i) - known.get(start).score - changes[unit]);
        }
        return corrections;
    }

    private void restart() {
        double highest = chains.stream().mapToDouble(CheckedChain::score).max().orElseThrow();
        if (!planned.equals(best().subset())) {
            plan();
        }
        for (CheckedChain chain : chains) {
            chain.forget(rota, chains.indexOf(chain) * Rota.TURNS / CHAINS);
            if (!(chain.score() > highest - LOST)) {
                chain.moveTo(best().subset());
            }
        }
        visits.clear();
        logInverseTotals.clear();
        sweeps = 0;
    }

    /** A deadline is heeded between short stretches, so that all chains take the same number of sweeps. */
    private void round(int count) {
        Scored before = best();
        double stepCost = rota.work(before.subset()) * CHAINS * proposer.stepCost(before.subset());
        int steps = effort.deadline().isSet()
                ? (int) Math.max(
                        1,
                        Math.min(
                                count,
                                1e5
                                        * (double) effort.deadline().millisLeft()
                                        / (stepCost + CHAINS * scorer.fitCost(before.subset()))))
                : count;
        Landmarks landmarks = new Landmarks(top.ranked());
        double logMass = landmarks.logMass();
        Tally among = new Tally(scorer);
        top.ranked().forEach(model -> among.addModel(model.subset(), 0, Math.exp(model.score() - logMass)));
        double[] amongLandmarks = among.inclusion;
        double floor = top.floor();
        known.trim();
        effort.execution()
                .forEach(
                        CHAINS,
                        number -> {
                            TopModels met = new TopModels(effort.kept(), floor);
                            for (int step = 0; step < steps; step++) {
                                chains.get(number).sweep(landmarks, amongLandmarks, met);
                            }
                            return met.ranked();
                        },
                        top::offerAll);
        double atLandmarks = 0;
        for (CheckedChain chain : chains) {
            for (Map.Entry<Subset, Integer> visit : chain.visits.entrySet()) {
                visits.merge(visit.getKey(), visit.getValue(), Integer::sum);
                atLandmarks += landmarks.contains(visit.getKey(), Double.POSITIVE_INFINITY) ? visit.getValue() : 0;
            }
            chain.visits.clear();
        }
        // The landmarks' share of the sweeps estimates their mass over the total, whatever was never visited.
        logInverseTotals.add(Math.log(atLandmarks / CHAINS) - logMass);
        sweeps += steps;
        sweepWork += steps * stepCost;
        if (best().score() > before.score() + DISCOVERY && !isOver()) {
            restart();
        }
    }

    /** The surprises average to zero, and take out most variance when they count as much as proposals are accepted. The jumps' luck is regressed out. */
    @Override
    List<Tally> estimates() {
        List<Tally> estimates = chains.stream().map(chain -> new Tally(scorer)).toList();
        for (int unit = 0; unit < scorer.space().count(); unit++) {
            double proposed = 1e-9;
            double accepted = 1e-9;
            double together = 0;
            double squares = LEAST_LUCK;
            for (CheckedChain chain : chains) {
                proposed += chain.proposed[unit];
                accepted += chain.accepted[unit];
                together += chain.luckyOutcomes[unit];
                squares += chain.squaredLucks[unit];
            }
            for (int c = 0; c < CHAINS; c++) {
                estimates.get(c).inclusion[unit] = (chains.get(c).outcomes[unit]
                                + accepted / proposed * chains.get(c).surprises[unit]
                                - together / squares * chains.get(c).lucks[unit])
                        / Math.max(1, chains.get(c).steps[unit]);
            }
        }
        estimates.forEach(estimate -> scorer.space().shareAmongCopies(estimate.inclusion));
        return estimates;
    }

    @Override
    Outcome outcome(double leastError) {
        if (sweeps < FIRST_SWEEPS) {
            chains.forEach(chain -> chain.offerTo(top));
        }
        List<Tally> estimates = estimates();
        List<Scored> ranked = top.ranked();
        double logTotal = Math.log((double) sweeps)
                - LogSum.of(logInverseTotals.stream().mapToDouble(x -> x).toArray());
        List<Ensemble.Member> visited = new ArrayList<>();
        visits.forEach(
                (model, count) -> visited.add(Ensemble.Member.of(scorer, model, count / (CHAINS * (double) sweeps))));
        List<Draw> draws = (visited.size() > MOST_DRAWS
                        ? new Ensemble(visited).thinned(MOST_DRAWS).members()
                        : visited)
                .stream()
                        .map(member -> new Draw(member.subset(), member.weight()))
                        .toList();
        return new Outcome(
                means(estimates, visited),
                ranked,
                Math.max(logTotal, Scored.logMass(ranked)),
                known.fitted(),
                Math.max(
                        largestError(estimates),
                        Math.max(leastError, sweeps < FIRST_SWEEPS ? 0.5 / Math.sqrt((double) sweeps) : 0)),
                false,
                estimates,
                draws,
                false);
    }

    /** A coefficient's moments are its inclusion times its moments where it was seen, or else beside the best model. */
    private Tally means(List<Tally> estimates, List<Ensemble.Member> visited) {
        Tally means = new Tally(scorer);
        double[] seen = new double[scorer.width()];
        for (Ensemble.Member model : visited) {
            means.addModel(Subset.EMPTY, scorer.space().totals(model.subset()).size(), model.weight());
            known.get(model.subset()).addTo(means, seen, model.weight());
        }
        double[] overWholeModels = means.first.clone();
        Subset best = best().subset();
        effort.execution().forEach(means.inclusion.length, unit -> {
            for (Tally estimate : estimates) {
                means.inclusion[unit] += estimate.inclusion[unit] / CHAINS;
            }
            means.inclusion[unit] = Math.max(0, Math.min(1, means.inclusion[unit]));
            int[] coefficients = scorer.coefficientsOf(unit);
            double weight = Arrays.stream(coefficients)
                    .mapToDouble(column -> seen[column])
                    .max()
                    .orElse(0);
            Posterior standIn = weight > 0 ? null : proposer.posterior(best.contains(unit) ? best : best.flip(unit));
            for (int column : coefficients) {
                if (standIn == null) {
                    means.first[column] *= means.inclusion[unit] / weight;
                    means.second[column] *= means.inclusion[unit] / weight;
                } else {
                    means.addCoefficient(standIn, column, means.inclusion[unit]);
                }
            }
        });
        Coherence.impose(means, overWholeModels, scorer, best());
        return means;
    }
}
