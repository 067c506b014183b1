package occam.multilevel;

import java.util.List;
import java.util.Optional;

/**
 * Asks whether one regime explains the rows about as well as a mixture does. A mixture of regressions will also fit
 * skewed noise, outliers, a curve or noise that grows with the mean, and none of those is a set of regimes. Models are
 * compared by log likelihood less ½ log m a parameter.
 */
final class Rivals {
    /** By how many nats a mixture must lead. */
    private static final double MARGIN = 5;

    private static final int MOST_ROWS = 50_000;
    private static final int MOST_STEPS = 60;

    private final Em em;
    private final int parameters;
    private final double charge;
    private final double tolerance;

    Rivals(Em mixtures, int parameters) {
        Sample sample = mixtures.sample().thinned(MOST_ROWS);
        this.em = mixtures.on(sample, 1.5);
        this.parameters = parameters;
        this.charge = 0.5 * Math.log(sample.rows());
        this.tolerance = Math.max(0.01, 2e-5 * sample.rows());
    }

    /** Returns why the mixture is not evidence of regimes, if it is not. */
    Optional<String> objection(MixtureFit mixture) {
        MixtureFit fit = em.expect(mixture.components());
        int count = fit.size();
        double bar = fit.logLikelihood() - charge * (count * (parameters + 2) - 1) - MARGIN;
        if (sharedSlopes(fit) > bar) {
            return Optional.of("The rows may differ in level or in noise, or the noise may be skewed, but there is no"
                    + " clear evidence that their slopes differ");
        }
        if (new Curve(em, charge).penalisedLogLikelihood() > bar + MARGIN) {
            return Optional.of("One regression whose mean bends or whose noise varies, as with counts, explains the"
                    + " rows better than separate regimes do");
        }
        return Optional.empty();
    }

    /** Returns the best score of mixtures with the same slopes and up to as many components. */
    private double sharedSlopes(MixtureFit free) {
        Em shared = em.with(Em.Form.SHARED_SLOPES, em.fewestRows());
        int slopes = em.sample().size() - 1;
        double best = LogMath.NEVER;
        for (List<Component> start : starts(shared, free)) {
            MixtureFit fit = shared.run(shared.expect(start), MOST_STEPS, tolerance);
            best = Math.max(best, fit.logLikelihood() - charge * (slopes + fit.size() * (parameters - slopes + 2) - 1));
        }
        return best;
    }

    private List<List<Component>> starts(Em shared, MixtureFit free) {
        Component one = em.maximise(new MixtureFit(List.of(), em.sample().moments(1, row -> 0), 0, 0))
                .get(0);
        return List.of(List.of(one), shared.maximise(free), shared.floored(Curve.coreAndTail(one, 0)));
    }
}
