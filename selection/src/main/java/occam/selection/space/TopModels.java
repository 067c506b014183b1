package occam.selection.space;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;

/** Keeps the best distinct models among those offered. */
public final class TopModels {
    private final int capacity;
    private final PriorityQueue<Scored> worstFirst = new PriorityQueue<>(Collections.reverseOrder());
    private final Set<Subset> kept = new HashSet<>();
    private double floor;

    /** Ignores models that score below {@code floor}, because enough better ones are known. */
    public TopModels(int capacity, double floor) {
        this.capacity = capacity;
        this.floor = Math.max(floor, -Double.MAX_VALUE);
    }

    public TopModels(int capacity) {
        this(capacity, Double.NEGATIVE_INFINITY);
    }

    /** Returns the score below which no model can enter. */
    public double floor() {
        return floor;
    }

    /** Returns whether the model is new and good enough. */
    public boolean offer(Subset subset, double score) {
        if (!(score >= floor) || !kept.add(subset)) {
            return false;
        }
        worstFirst.add(new Scored(subset, score));
        if (worstFirst.size() > capacity) {
            kept.remove(worstFirst.remove().subset());
        }
        if (worstFirst.size() == capacity) {
            floor = worstFirst.element().score();
        }
        return true;
    }

    public void offerAll(List<Scored> models) {
        for (Scored model : models) {
            offer(model.subset(), model.score());
        }
    }

    /** Returns the models, best first. */
    public List<Scored> ranked() {
        List<Scored> ranked = new ArrayList<>(worstFirst);
        Collections.sort(ranked);
        return ranked;
    }
}
