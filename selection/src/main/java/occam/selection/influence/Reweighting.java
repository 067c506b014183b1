package occam.selection.influence;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.core.probability.LogSum;
import occam.selection.search.Effort;
import occam.selection.search.Ensemble;
import occam.selection.search.HeadStart;
import occam.selection.search.Neighbourhood;
import occam.selection.search.Scorer;
import occam.selection.search.Stepwise;
import occam.selection.search.Tally;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;

/**
 * Carries a posterior over to slightly different rows. The models that stand for it are scored on those rows, and joined
 * by the neighbours of the best, since a feature that one row held down is in none of them. The best of all these count
 * with their own weights, and the others as an importance sample.
 */
public final class Reweighting {
    private static final int KEPT = 1024;
    private static final int LEAST_MODELS = 100;
    private static final int MOST_MODELS = 2500;

    /** The nanoseconds that scoring the models once may take. */
    private static final double SCORING = 2e7;

    /** About how many models have their neighbours scored. */
    private static final int EXPANDED = 300;

    private final Scorer original;
    private final List<Ensemble.Member> members;
    private final double[] scores;
    private final double logTotal;

    public Reweighting(Scorer original, Ensemble posterior, Subset best) {
        this.original = original;
        this.members = posterior
                .thinned((int) Math.max(LEAST_MODELS, Math.min(MOST_MODELS, SCORING / original.fitCost(best))))
                .members();
        this.scores = Dense.tabulate(
                members.size(), i -> original.score(members.get(i).subset()));
        this.logTotal = original.score(best) - Math.log(posterior.probability(best::equals));
    }

    /** Returns about how many nanoseconds {@link #inclusion} takes. */
    public double cost() {
        Subset typical = members.get(0).subset();
        return members.size() * original.fitCost(typical)
                + EXPANDED * original.proposer().stepCost(typical);
    }

    /**
     * Returns the inclusion probability of each of the original units under another scorer.
     *
     * @param places each original unit's place in that scorer's space, or −1 if its rows leave nothing of it
     */
    public double[] inclusion(Scorer scorer, int[] places, Effort effort) {
        Map<Subset, Double> logWeights = new LinkedHashMap<>();
        TopModels met = new TopModels(KEPT);
        met.offer(Subset.EMPTY, scorer.score(Subset.EMPTY));
        int[] lost = IntStream.range(0, places.length)
                .filter(unit -> places[unit] < 0)
                .toArray();
        for (int i = 0; i < scores.length; i++) {
            Subset before = members.get(i).subset();
            int[] units = IntStream.range(0, before.size())
                    .map(at -> places[before.get(at)])
                    .filter(unit -> unit >= 0)
                    .toArray();
            Subset model = Subset.of(units, units.length);
            double score = scorer.score(model);
            double drawn = lost.length == 0 ? scores[i] : withOrWithout(before, lost);
            if (score > Double.NEGATIVE_INFINITY && drawn > Double.NEGATIVE_INFINITY) {
                met.offer(model, score);
                logWeights.merge(model, Math.log(members.get(i).weight()) + logTotal + score - drawn, LogSum::add);
            }
        }
        Scorer quick = scorer.proposer();
        Neighbourhood.Source neighbourhoods = quick.neighbourhoods();
        Subset peak = Stepwise.climb(
                quick, neighbourhoods.create(), met.ranked().get(0).subset(), effort);
        met.offer(peak, scorer.score(peak));
        List<Scored> near =
                HeadStart.of(met.ranked(), 0, quick, neighbourhoods, KEPT).top();
        (quick.equals(scorer) ? near : scorer.rescored(near, LEAST_MODELS))
                .forEach(model -> logWeights.put(model.subset(), model.score()));

        double logSum =
                LogSum.of(logWeights.values().stream().mapToDouble(log -> log).toArray());
        Tally tally = new Tally(scorer);
        logWeights.forEach((model, log) -> tally.addModel(model, 0, Math.exp(log - logSum)));
        scorer.space().shareAmongCopies(tally.inclusion);
        return Dense.tabulate(places.length, unit -> places[unit] < 0 ? 0 : tally.inclusion[places[unit]]);
    }

    /** Models that differ only in lost units have become one, which had the weight of both. */
    private double withOrWithout(Subset model, int[] lost) {
        Subset without = model.without(Subset.of(lost, lost.length));
        Subset with = without;
        for (int unit : lost) {
            with = with.flip(unit);
        }
        double both = LogSum.add(original.score(without), original.score(with));
        return model.equals(with) || model.equals(without) ? both : LogSum.add(both, original.score(model));
    }
}
