package occam.selection;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Near-duplicates that split their probability: none looks needed alone, but one of them is.
 *
 * @param features the set, most probable first
 * @param probability that a model holds at least one of them
 */
public record Substitutes(List<String> features, double probability) {
    private static final double LEAST_CORRELATION = 0.8;
    private static final double NEEDED = 0.9;
    private static final double LEAST_INCLUSION = 0.01;

    /** Copies the list. */
    public Substitutes {
        features = List.copyOf(features);
    }

    /** The probability of at least one of some units is asked for only if a correlated set could be needed. */
    static List<Substitutes> find(Candidates candidates, double[] inclusion, ToDoubleFunction<List<Integer>> ofAny) {
        List<Integer> open = new ArrayList<>(IntStream.range(0, inclusion.length)
                .filter(unit -> inclusion[unit] >= LEAST_INCLUSION && inclusion[unit] < NEEDED)
                .boxed()
                .sorted(Comparator.comparingDouble(unit -> -inclusion[unit]))
                .toList());
        List<Substitutes> found = new ArrayList<>();
        while (!open.isEmpty()) {
            int leader = open.remove(0);
            List<Integer> alike = new ArrayList<>();
            double sum = inclusion[leader];
            for (int unit : open) {
                if (areAlike(candidates, leader, unit)) {
                    alike.add(unit);
                    sum += inclusion[unit];
                }
            }
            List<Integer> set = new ArrayList<>(List.of(leader));
            double any = sum < NEEDED ? 0 : grow(set, inclusion[leader], alike, ofAny);
            if (any >= NEEDED && set.size() > 1) {
                List<String> names = new ArrayList<>();
                set.forEach(
                        unit -> names.addAll(candidates.names(candidates.space().unit(unit).terms)));
                found.add(new Substitutes(names, any));
                open.removeAll(set);
            }
        }
        return List.copyOf(found);
    }

    /** Adds those that make the set more probable, and returns the probability of at least one member. */
    private static double grow(
            List<Integer> set, double alone, List<Integer> alike, ToDoubleFunction<List<Integer>> ofAny) {
        double any = alone;
        for (int unit : alike) {
            set.add(unit);
            double more = ofAny.applyAsDouble(set);
            if (more >= any + LEAST_INCLUSION) {
                any = more;
            } else {
                set.remove(set.size() - 1);
            }
        }
        return any;
    }

    private static boolean areAlike(Candidates candidates, int a, int b) {
        for (int i : candidates.space().unit(a).columns) {
            for (int j : candidates.space().unit(b).columns) {
                if (Math.abs(candidates.gram().get(i, j)) >= LEAST_CORRELATION) {
                    return true;
                }
            }
        }
        return false;
    }
}
