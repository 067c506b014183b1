package occam.core.fit.prior;

import java.util.ArrayList;
import java.util.List;
import occam.core.linalg.Dense;
import occam.core.stats.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * A diagonal A. Its evidence has local maxima, so the search starts from the empty model, from the full one where the
 * rows allow it, and from its last answer under another shape of the noise, and keeps the best. For one thread.
 */
public final class RelevanceForm implements WeightForm {
    private static final int SWEEPS_A_ROUND = 8;
    private static final int LEAST_ADDED = 4;
    private static final int ROUNDS_BEFORE_DRIFT = 10;

    /** How far a charged search looks ahead, as a share of the rows. Past it, noise starts to pay the charge. */
    private static final double LOOK_AHEAD = 0.25;

    /** MacKay's updates cost O(active³) each. They only choose a start, so they stop once this many flops are spent. */
    private static final double MACKAY_WORK = 1e8;

    private static final int LEAST_MACKAY_STEPS = 5;
    private static final int MOST_MACKAY_STEPS = 100;

    private final Relevance.Rules rules;
    private final Stopping stopping;
    private double @Nullable [] last;

    private record Climbed(Relevance state, Optimum.Search search) {}

    public RelevanceForm(Relevance.Rules rules, Stopping stopping) {
        this.rules = rules;
        this.stopping = stopping;
    }

    @Override
    public Optimum maximise(Reduced data) {
        Climbed best = climb(data, new Relevance(data, rules, Dense.filled(data.size(), rules.leastVariance())));
        if (rules.leastVariance() == 0 && data.size() < Math.min(data.freedom(), Statistics.MAX_WIDTH)) {
            best = better(data, best, climb(data, fromFullModel(data)));
        }
        if (last != null) {
            best = better(data, best, climb(data, new Relevance(data, rules, last)));
        }
        last = best.state().variances();
        return best.state().optimum(best.search());
    }

    private Climbed better(Reduced data, Climbed first, Climbed second) {
        double gain = second.state().objective() - first.state().objective();
        return stopping.settled(gain, data, first.state().beta()) ? first : second;
    }

    private Relevance fromFullModel(Reduced data) {
        Relevance state = new Relevance(data, rules, Dense.filled(data.size(), 1));
        double work = 0;
        for (int step = 0; step < MOST_MACKAY_STEPS && (step < LEAST_MACKAY_STEPS || work < MACKAY_WORK); step++) {
            stopping.execution().checkCancelled();
            double before = state.objective();
            work += Math.pow(state.activeCount(), 3);
            state.updateAll();
            if (Math.abs(state.objective() - before) < 1e-5) {
                break;
            }
        }
        return state;
    }

    private Climbed climb(Reduced data, Relevance start) {
        Relevance state = start;
        List<Double> trace = new ArrayList<>(List.of(state.objective()));
        boolean converged = false;
        while (!converged && stopping.allows(trace.size() - 1)) {
            double before = state.objective();
            double[] earlier = state.variances();
            for (int sweep = 0; sweep < SWEEPS_A_ROUND; sweep++) {
                if (stopping.settledInside(state.reestimate(), data, state.beta())) {
                    break;
                }
            }
            state.refresh();
            if (trace.size() > ROUNDS_BEFORE_DRIFT && trace.size() % 2 == 0) {
                state = state.ahead(earlier);
            }
            state.add(mostAdded(data, state), data.resolution(state.beta()));
            converged = stopping.settledInside(Math.abs(state.objective() - before), data, state.beta());
            trace.add(state.objective());
        }
        return new Climbed(state, Optimum.Search.of(trace, converged));
    }

    /** Doubling keeps the rounds few, while early choices are still re-estimated before many others rest on them. */
    private int mostAdded(Reduced data, Relevance state) {
        return rules.charge() > 0
                ? (int) Math.ceil(LOOK_AHEAD * data.freedom()) - state.activeCount()
                : Math.max(LEAST_ADDED, state.activeCount());
    }
}
