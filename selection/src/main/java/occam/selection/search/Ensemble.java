package occam.selection.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import occam.core.linalg.Vector;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Posterior;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.Mixture;
import occam.core.probability.PointMass;
import occam.selection.space.Draw;
import occam.selection.space.Scored;
import occam.selection.space.Subset;

/**
 * The whole posterior as a list of weighted models, for what sums cannot give: quantiles, signs and pairs. The top
 * models carry their own probabilities, and what they leave is spread over sampled models outside them.
 */
public final class Ensemble {
    /** The top models stand alone if they leave less probability than this. */
    private static final double REMAINDER = 1e-3;

    /** Models below this probability are not worth a component. */
    private static final double NEGLIGIBLE = 1e-9;

    private final List<Member> members;

    /** By unit: a bit for each member that holds it. */
    private final Map<Integer, long[]> holders = new ConcurrentHashMap<>();

    /**
     * A model of any kind with its share of the posterior. Several may have the same units, under other hyperparameters.
     *
     * @param subset the units that it counts as holding
     */
    public record Member(Subset subset, double weight, Supplier<Posterior> posterior) {
        public static Member of(Scorer scorer, Subset subset, double weight) {
            return new Member(subset, weight, new Lazy<>(() -> scorer.posterior(subset)));
        }
    }

    /** Takes members whose weights sum to 1. */
    public Ensemble(List<Member> members) {
        this.members = List.copyOf(members);
    }

    /** Returns the models of one search. The sample is asked for only if its top models leave something out. */
    public static Ensemble of(Scorer scorer, Outcome outcome, Supplier<List<Draw>> sample) {
        List<Member> members = new ArrayList<>();
        Map<Subset, Double> weights = new LinkedHashMap<>();
        double held = 0;
        for (Scored model : outcome.top()) {
            weights.put(model.subset(), outcome.probability(model));
            held += outcome.probability(model);
        }
        if (held < 1 - REMAINDER) {
            List<Draw> outside = sample.get().stream()
                    .filter(draw -> !weights.containsKey(draw.subset()))
                    .toList();
            double scale =
                    (1 - held) / outside.stream().mapToDouble(Draw::weight).sum();
            outside.forEach(draw -> weights.merge(draw.subset(), scale * draw.weight(), Double::sum));
        }
        double total = weights.values().stream().mapToDouble(weight -> weight).sum();
        weights.forEach((subset, weight) -> {
            if (weight > NEGLIGIBLE * total) {
                members.add(Member.of(scorer, subset, weight / total));
            }
        });
        if (members.isEmpty()) {
            members.add(Member.of(scorer, outcome.best(), 1));
        }
        return new Ensemble(members);
    }

    public double probability(Predicate<Subset> event) {
        return probability(where(event));
    }

    /** Returns the probability of the members at these places. */
    public double probability(BitSet places) {
        double sum = 0;
        for (int at = places.nextSetBit(0); at >= 0; at = places.nextSetBit(at + 1)) {
            sum += members.get(at).weight();
        }
        return Math.min(1, sum);
    }

    /** Returns, in a new set, the places of the members that hold at least so many of some units. */
    public BitSet holding(List<Integer> units, int count) {
        long[][] atLeast = new long[count + 1][(members.size() + 63) / 64];
        Arrays.fill(atLeast[0], -1);
        for (int unit : units) {
            long[] holds = holders.computeIfAbsent(
                    unit, any -> where(model -> model.contains(unit)).toLongArray());
            for (int held = count; held > 0; held--) {
                for (int word = 0; word < holds.length; word++) {
                    atLeast[held][word] |= atLeast[held - 1][word] & holds[word];
                }
            }
        }
        return BitSet.valueOf(atLeast[count]).get(0, members.size());
    }

    private BitSet where(Predicate<Subset> event) {
        BitSet places = new BitSet();
        for (int at = 0; at < members.size(); at++) {
            places.set(at, event.test(members.get(at).subset()));
        }
        return places;
    }

    /**
     * Returns a coefficient's posterior, whose mass at zero is exactly what the search found.
     *
     * @param unit the column's unit, or −1 if it is forced
     * @param standIn a model with the unit, for when no member holds the unit
     */
    public Distribution coefficient(int column, int unit, double inclusion, Supplier<Posterior> standIn) {
        List<Distribution> components = new ArrayList<>(List.of(new PointMass(0)));
        List<Double> weights = new ArrayList<>(List.of(0.0));
        for (Member member : members) {
            if (unit < 0 || member.subset().contains(unit)) {
                components.add(member.posterior().get().coefficient(column));
                weights.add(member.weight());
            }
        }
        if (components.size() == 1) {
            components.add(standIn.get().coefficient(column));
            weights.add(1.0);
        }
        double scale =
                inclusion / weights.stream().mapToDouble(weight -> weight).sum();
        return Mixture.of(
                Vector.tabulate(weights.size(), i -> i == 0 ? 1 - inclusion : scale * weights.get(i)), components);
    }

    /**
     * Returns at most {@code count} models that stand for all the members. Those above a threshold keep their weights,
     * and each of the others that a systematic sample picks gets the threshold's (Fearnhead and Clifford 2003).
     */
    public Ensemble thinned(int count) {
        List<Member> rest = new ArrayList<>(members);
        rest.sort(Comparator.comparingDouble(Member::weight).reversed());
        int heavy = 1;
        double left = 1 - rest.get(0).weight();
        while (heavy < Math.min(count - 1, rest.size()) && rest.get(heavy).weight() * (count - heavy) >= left) {
            left -= rest.get(heavy++).weight();
        }
        List<Member> kept = new ArrayList<>(rest.subList(0, heavy));
        rest.subList(0, heavy).clear();
        rest.sort(Comparator.comparing(Member::subset));
        double threshold = left / (count - heavy);
        double due = threshold / 2;
        for (Member member : rest) {
            due -= member.weight();
            if (due < 0 && kept.size() < count) {
                kept.add(new Member(member.subset(), threshold, member.posterior()));
                due += threshold;
            }
        }
        return new Ensemble(kept);
    }

    public List<Member> members() {
        return members;
    }

    public PooledPredictor predictor() {
        return new PooledPredictor(
                Vector.tabulate(members.size(), i -> members.get(i).weight()),
                members.stream()
                        .<Predictor>map(member -> member.posterior().get())
                        .toList());
    }
}
