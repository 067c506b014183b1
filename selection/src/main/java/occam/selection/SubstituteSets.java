package occam.selection;

import static occam.selection.Substitutes.CREDIBLE;
import static occam.selection.Substitutes.NEEDED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.selection.linear.SubstituteGroups;
import occam.selection.search.Ensemble;
import occam.selection.search.Outcome;
import occam.selection.space.Subset;

/** What sets of substitutes carry together, which is told by how many of its members a model holds. */
final class SubstituteSets {
    /** How many units outside the best model are looked at, since the cost grows with the cube. */
    private static final int MOST_OTHERS = 256;

    private static final double SLIGHT = 0.01;

    /** A credible set's units are correlated by at least this with its leader, or enough unrelated ones would always make a set. */
    private static final double ALIKE = 0.5;

    /** A unit this probable may lead a set, and one this probable may be in one. */
    private static final double LEADS = 0.02;

    private static final double FOLLOWS = 1e-4;

    private final Candidates candidates;
    private final Subset best;
    private final boolean exact;
    private final double[] inclusion;
    private final ToDoubleBiFunction<List<Integer>, Integer> atLeast;
    private final SubstituteGroups overlaps;

    /** {@code atLeast} gives the probability that a model holds at least so many of some units. */
    SubstituteSets(Candidates candidates, Outcome outcome, ToDoubleBiFunction<List<Integer>, Integer> atLeast) {
        this.exact = outcome.isExact() && candidates.space().isSmall();
        this.candidates = candidates;
        this.best = outcome.best();
        this.inclusion = outcome.means().inclusion;
        this.atLeast = atLeast;
        this.overlaps = new SubstituteGroups(
                candidates.gram(),
                candidates.space(),
                best,
                ranked((long) best.size() + MOST_OTHERS).toList());
    }

    /** Returns each unit's credit. The members that stand for a set can only gain by it, and the others only lose. */
    List<Credit> credits() {
        double[] credit = inclusion.clone();
        for (List<Integer> set : overlaps.sets()) {
            int standing = standing(set);
            int count = 0;
            double together = 1;
            for (int unit : set) {
                if (!overlaps.isRedundant(unit)) {
                    count++;
                    together = together == 0 && count > 2 ? 0 : atLeast.applyAsDouble(set, count);
                    credit[unit] =
                            count <= standing ? Math.max(credit[unit], together) : Math.min(credit[unit], together);
                }
            }
        }
        return IntStream.range(0, credit.length)
                .mapToObj(unit ->
                        overlaps.isRedundant(unit) ? new Credit(0, true) : new Credit(Math.min(1, credit[unit]), false))
                .toList();
    }

    /** Returns the sets of which more or fewer members are needed than their own probabilities suggest. */
    List<Substitutes> misleading() {
        return overlaps.sets().stream().flatMap(set -> describe(set).stream()).toList();
    }

    /** Returns how many of its first members stand for a set: those in the best model, or else one. */
    private int standing(List<Integer> set) {
        return Math.max(1, (int) set.stream().filter(best::contains).count());
    }

    private Optional<Substitutes> describe(List<Integer> set) {
        long lookNeeded = set.stream().filter(unit -> inclusion[unit] >= NEEDED).count();

        int needed = Math.min(standing(set), (int) (expected(set) / NEEDED)); // Markov's inequality
        if (needed == lookNeeded) {
            return Optional.empty();
        }
        while (needed > 0 && atLeast.applyAsDouble(set, needed) < NEEDED) {
            needed--;
        }
        if (needed == 0 || needed == lookNeeded) {
            return Optional.empty();
        }
        List<Integer> members = withoutBystanders(set, needed);
        return members.size() == needed
                ? Optional.empty()
                : Optional.of(named(members, needed, atLeast.applyAsDouble(members, needed)));
    }

    private Substitutes named(List<Integer> units, int needed, double probability) {
        return new Substitutes(
                units.stream()
                        .flatMap(unit -> candidates.names(candidates.space().unit(unit).terms).stream())
                        .toList(),
                needed,
                probability);
    }

    /**
     * Returns the credible sets. Each unit first goes with the leader that it is most like, so that two effects in one block do not take each other's
     * units. A leader whose set falls short may then have any that are left. A curve or a product is implied by what it needs, and is in no set.
     */
    Stream<Substitutes> credible(Supplier<Ensemble> models) {
        List<Integer> ranked = ranked(inclusion.length)
                .filter(unit -> inclusion[unit] > FOLLOWS && candidates.space().unit(unit).needs.length == 0)
                .toList();
        List<Substitutes> found = new ArrayList<>();
        Map<Integer, List<Integer>> followers = new LinkedHashMap<>();
        for (int unit : ranked) {
            Optional<Integer> leader = best.contains(unit)
                    ? Optional.empty()
                    : followers.keySet().stream()
                            .max(Comparator.comparingDouble(other -> overlaps.likeness(unit, other)))
                            .filter(other -> overlaps.likeness(unit, other) >= ALIKE);
            if (inclusion[unit] >= CREDIBLE) {
                found.add(named(List.of(unit), 1, Math.min(1, inclusion[unit])));
            } else if (leader.isPresent() || best.contains(unit) || inclusion[unit] >= LEADS) {
                followers
                        .computeIfAbsent(leader.orElse(unit), any -> new ArrayList<>())
                        .add(unit);
            }
        }
        Set<Integer> left = new LinkedHashSet<>();
        followers.values().forEach(pool -> smallest(pool, models).ifPresentOrElse(found::add, () -> left.addAll(pool)));
        for (int leader : followers.keySet()) {
            List<Integer> pool = left.contains(leader)
                    ? left.stream()
                            .filter(unit -> overlaps.likeness(unit, leader) >= ALIKE)
                            .toList()
                    : List.of();
            smallest(pool, models).ifPresent(set -> {
                found.add(set);
                pool.forEach(left::remove);
            });
        }
        return found.stream();
    }

    /**
     * P(any) = Σ P(unit) P(none of those before it | unit), and each step takes the largest term. The models give only the second factor, since
     * they know the first less well.
     */
    private Optional<Substitutes> smallest(List<Integer> pool, Supplier<Ensemble> models) {
        double whole = expected(pool) < CREDIBLE ? 0 : atLeast.applyAsDouble(pool, 1);
        if (whole < CREDIBLE) {
            return Optional.empty();
        }
        Ensemble all = models.get();
        List<BitSet> alone =
                pool.stream().map(unit -> all.holding(List.of(unit), 1)).toList();
        double[] seen = alone.stream().mapToDouble(all::probability).toArray();
        List<Integer> order = new ArrayList<>();
        BitSet taken = new BitSet();
        double[] gains = new double[pool.size()];
        for (int step = 0; step < gains.length; step++) {
            double[] left = alone.stream().mapToDouble(all::probability).toArray();
            IntToDoubleFunction gain =
                    i -> taken.get(i) ? -1 : inclusion[pool.get(i)] * (seen[i] == 0 ? 1 : left[i] / seen[i]);
            int next = IntStream.range(0, gains.length)
                    .boxed()
                    .max(Comparator.comparingDouble(gain::applyAsDouble))
                    .orElseThrow();
            gains[step] = gain.applyAsDouble(next);
            order.add(pool.get(next));
            taken.set(next);
            BitSet covered = all.holding(List.of(pool.get(next)), 1);
            alone.forEach(places -> places.andNot(covered));
        }
        Arrays.parallelPrefix(gains, Double::sum);
        return IntStream.rangeClosed(2, gains.length)
                .mapToObj(size -> named(
                        order.subList(0, size),
                        1,
                        exact
                                ? atLeast.applyAsDouble(order.subList(0, size), 1)
                                : whole * gains[size - 1] / gains[gains.length - 1]))
                .filter(set -> set.probability() >= CREDIBLE)
                .findFirst();
    }

    /** Returns the first units: the best model's, and then the most probable. */
    private Stream<Integer> ranked(long most) {
        return IntStream.range(0, inclusion.length)
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(unit -> !best.contains(unit))
                        .thenComparingDouble(unit -> -inclusion[unit]))
                .limit(most);
    }

    /** Leaves out, from the last, those that seldom make up the number. */
    private List<Integer> withoutBystanders(List<Integer> set, int needed) {
        List<Integer> members = set;
        double probability = atLeast.applyAsDouble(set, needed);
        double slight = Math.min(SLIGHT, 0.1 / set.size());
        for (int j = set.size() - 1; j >= needed; j--) {
            List<Integer> fewer = new ArrayList<>(members);
            fewer.remove(j);
            // Markov's inequality saves sampling the models of an exact search.
            double without = expected(fewer) < NEEDED * needed ? 0 : atLeast.applyAsDouble(fewer, needed);
            if (without >= Math.max(NEEDED, probability - slight)) {
                members = fewer;
                probability = without;
            }
        }
        return members;
    }

    /** Returns how many of these units a model holds on average. */
    private double expected(List<Integer> units) {
        return units.stream().mapToDouble(unit -> inclusion[unit]).sum();
    }
}
