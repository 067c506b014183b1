package occam.selection.sample;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * The best models known before a round of sampling. Their weights are exact, so the time that a chain spends among them
 * tells how much probability lies outside, and a chain that reaches one can jump to any other.
 */
final class Landmarks implements Serializable {
    private static final long serialVersionUID = 1L;

    private final List<Scored> ranked;
    private final Set<Subset> members = new HashSet<>();
    private final double[] cumulative;
    private final double floor;

    /** Takes models that are ranked best first. */
    Landmarks(List<Scored> ranked) {
        this.ranked = List.copyOf(ranked);
        this.cumulative = new double[ranked.size()];
        double sum = 0;
        for (int i = 0; i < cumulative.length; i++) {
            members.add(ranked.get(i).subset());
            sum += Math.exp(ranked.get(i).score() - ranked.get(0).score());
            cumulative[i] = sum;
        }
        this.floor = ranked.get(ranked.size() - 1).score() - 1e-3;
    }

    /** Returns log Σ exp(score). */
    double logMass() {
        return Scored.logMass(ranked);
    }

    /** The score, which may carry rounding, only saves looking up most other models. */
    boolean contains(Subset subset, double score) {
        return score >= floor && members.contains(subset);
    }

    /** Draws one in proportion to its probability. */
    Subset draw(UniformRandomProvider random) {
        int found = Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[cumulative.length - 1]);
        return ranked.get(found < 0 ? -found - 1 : found).subset();
    }
}
