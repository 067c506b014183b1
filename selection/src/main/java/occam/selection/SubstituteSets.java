package occam.selection;

import static occam.selection.Substitutes.NEEDED;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import occam.selection.linear.SubstituteGroups;
import occam.selection.space.Subset;

/** What sets of substitutes carry together, which is told by how many of its members a model holds. */
final class SubstituteSets {
    /** How many units outside the best model are looked at, since the cost grows with the cube. */
    private static final int MOST_OTHERS = 256;

    private static final double SLIGHT = 0.01;

    private final Candidates candidates;
    private final Subset best;
    private final double[] inclusion;
    private final ToDoubleBiFunction<List<Integer>, Integer> atLeast;
    private final SubstituteGroups overlaps;

    /** {@code atLeast} gives the probability that a model holds at least so many of some units. */
    SubstituteSets(
            Candidates candidates,
            Subset best,
            double[] inclusion,
            ToDoubleBiFunction<List<Integer>, Integer> atLeast) {
        this.candidates = candidates;
        this.best = best;
        this.inclusion = inclusion;
        this.atLeast = atLeast;
        List<Integer> ranked = IntStream.range(0, inclusion.length)
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(unit -> !best.contains(unit))
                        .thenComparingDouble(unit -> -inclusion[unit]))
                .limit((long) best.size() + MOST_OTHERS)
                .toList();
        this.overlaps = new SubstituteGroups(candidates.gram(), candidates.space(), best, ranked);
    }

    /** Returns each unit's credit. The members that stand for a set can only gain by it, and the others only lose. */
    List<Credit> credits() {
        double[] credit = inclusion.clone();
        for (List<Integer> set : overlaps.sets()) {
            int standing = standing(set);
            int count = 0;
            for (int unit : set) {
                if (!overlaps.isRedundant(unit)) {
                    double together = atLeast.applyAsDouble(set, ++count);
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
        List<String> names = members.stream()
                .flatMap(unit -> candidates.names(candidates.space().unit(unit).terms).stream())
                .toList();
        return members.size() == needed
                ? Optional.empty()
                : Optional.of(new Substitutes(names, needed, atLeast.applyAsDouble(members, needed)));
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
