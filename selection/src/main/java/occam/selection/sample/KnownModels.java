package occam.selection.sample;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import occam.core.predict.Posterior;
import occam.core.probability.Distribution;
import occam.selection.search.Scorer;
import occam.selection.search.Tally;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;
import org.jspecify.annotations.Nullable;

/** Remembers a costly scorer's answers for all chains. What it holds never depends on which thread asked first. */
final class KnownModels {
    private static final int MOST_KEPT = 200_000;

    private final Scorer scorer;
    private final Map<Subset, Known> known = new ConcurrentHashMap<>();
    private final LongAdder work = new LongAdder();
    private final LongAdder fitted = new LongAdder();

    /** A model's score, and its coefficients' first two moments. */
    static final class Known {
        final double score;
        private final int[] columns;
        private final double[] moments;

        Known(double score, @Nullable Posterior posterior) {
            this.score = score;
            this.columns = posterior == null
                    ? new int[0]
                    : posterior.columns().stream().mapToInt(column -> column).toArray();
            this.moments = new double[2 * columns.length];
            for (int i = 0; posterior != null && i < columns.length; i++) {
                Distribution coefficient = posterior.coefficient(columns[i]);
                moments[2 * i] = coefficient.mean();
                moments[2 * i + 1] = coefficient.variance() + coefficient.mean() * coefficient.mean();
            }
        }

        /** Adds its weight to each of its coefficients' in {@code seen}, and their weighted moments to the tally. */
        void addTo(Tally tally, double[] seen, double weight) {
            for (int i = 0; i < columns.length; i++) {
                seen[columns[i]] += weight;
                tally.first[columns[i]] += weight * moments[2 * i];
                tally.second[columns[i]] += weight * moments[2 * i + 1];
            }
        }
    }

    KnownModels(Scorer scorer) {
        this.scorer = scorer;
    }

    /** Takes an allowed model. */
    Known get(Subset subset) {
        Known found = known.get(subset);
        return found != null ? found : known.computeIfAbsent(subset, this::fit);
    }

    private Known fit(Subset subset) {
        Optional<Scorer.Fit> found = scorer.fit(subset);
        work.add((long) (scorer.fitCost(subset) * found.map(Scorer.Fit::overrun).orElse(1.0)));
        fitted.increment();
        ModelSpace space = scorer.space();
        return found.map(fit -> new Known(
                        fit.logBayesFactor() + space.logPrior(subset),
                        fit.posterior().get()))
                .orElseGet(() -> new Known(Double.NEGATIVE_INFINITY, null));
    }

    /** Returns the estimated nanoseconds of all the fits so far. */
    double work() {
        return work.doubleValue();
    }

    long fitted() {
        return fitted.sum();
    }

    /** Forgets them all if they are too many. No chain may be running. */
    void trim() {
        if (known.size() > MOST_KEPT) {
            known.clear();
        }
    }
}
