package occam.multilevel.veto;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.mixture.Component;
import occam.multilevel.mixture.Em;
import occam.multilevel.mixture.GateLearner;
import occam.multilevel.mixture.MixtureFit;
import occam.multilevel.search.PartitionTask;

/**
 * Asks whether one regime explains the rows about as well as a mixture does. A mixture of regressions will also fit
 * skewed noise, outliers, a curve or noise that grows with the mean, and none of those is a set of regimes. Models are
 * compared by log likelihood less ½ log m a parameter.
 */
public final class SingleRegimeRivals {
    /** By how many nats a mixture must lead. */
    private static final double MARGIN = 5;

    /** A lead this large on the first few rows makes it needless to look at more. */
    private static final double DECISIVE = 100;

    private static final int FIRST_ROWS = 1500;
    private static final int MOST_ROWS = 50_000;
    private static final int MOST_STEPS = 60;

    /** Fewer blocks than the mixture has, and why. */
    public record Objection(int blockCount, String reason) {}

    private final PartitionTask task;
    private final Em full;
    private final Em em;
    private final int parameters;
    private final double charge;
    private final double tolerance;

    private SingleRegimeRivals(PartitionTask task, Em mixtures, int mostRows) {
        ScaledRows sample = mixtures.sample().thinned(mostRows);
        this.task = task;
        this.full = mixtures;
        this.em = mixtures.on(sample, 1.5);
        this.parameters = task.scaling().parameters();
        this.charge = 0.5 * Math.log(sample.rows());
        this.tolerance = Math.max(0.01, 2e-5 * sample.rows());
    }

    /** Returns why the mixture is not evidence of as many regimes as it has components, if it is not. */
    public static Optional<Objection> objection(PartitionTask task, Em em, MixtureFit mixture) {
        boolean plain = em.sample().rows() > 2 * FIRST_ROWS
                && new SingleRegimeRivals(task, em, FIRST_ROWS).areFarBehind(mixture);
        return plain ? Optional.empty() : new SingleRegimeRivals(task, em, MOST_ROWS).objection(mixture);
    }

    private boolean areFarBehind(MixtureFit mixture) {
        MixtureFit fit = em.expect(mixture.components());
        return Math.max(parallelScore(sharedSlopes(fit)), curve()) < score(fit) - DECISIVE;
    }

    private double score(MixtureFit fit) {
        return fit.logLikelihood() - charge * (fit.size() * (parameters + 2) - 1);
    }

    private Optional<Objection> objection(MixtureFit mixture) {
        MixtureFit fit = em.expect(mixture.components());
        double score = score(fit);
        MixtureFit parallel = sharedSlopes(fit);
        if (parallelScore(parallel) > score - MARGIN) {
            int levels = new NoisePeaks(parallel.components()).separate();
            if (levels == 1 || curve() > parallelScore(parallel) - MARGIN) {
                return Optional.of(new Objection(
                        1,
                        "The rows may differ in level or in noise, or the noise may be skewed, but there is no clear"
                                + " evidence that their slopes differ"));
            }
            return levels == fit.size()
                    ? Optional.empty()
                    : Optional.of(new Objection(
                            levels, "The rows fall into clear levels, within which the noise is not normal"));
        }
        double curve = curve();
        // A curve knows where along the features each row is, so the mixture may too, through its gate.
        if (curve > score && curve > score + gainFromGate(mixture) - MARGIN) {
            return Optional.of(new Objection(
                    1,
                    "One regression whose mean bends (try --powers 2) or whose noise varies, as with counts, explains"
                            + " the rows better than separate regimes do"));
        }
        return Optional.empty();
    }

    private double curve() {
        return new CurvedRegime(em, charge).penalisedLogLikelihood();
    }

    private double gainFromGate(MixtureFit mixture) {
        List<Component> components = mixture.components();
        return GateLearner.gainPerRow(task, Component.shares(components), row -> full.membership(components, row))
                * em.sample().rows();
    }

    /** Returns the best of the mixtures with the same slopes and up to as many components. */
    private MixtureFit sharedSlopes(MixtureFit free) {
        Em shared = em.with(Em.Form.SHARED_SLOPES, em.fewestRows());
        Component one = em.single().components().get(0);
        List<MixtureFit> fits = new ArrayList<>();
        for (List<Component> start :
                List.of(List.of(one), shared.maximise(free), shared.floored(CurvedRegime.coreAndTail(one, 0)))) {
            fits.add(shared.run(shared.expect(start), MOST_STEPS, tolerance));
        }
        return fits.stream()
                .max(Comparator.comparingDouble(this::parallelScore))
                .orElseThrow();
    }

    private double parallelScore(MixtureFit fit) {
        int slopes = em.sample().size() - 1;
        return fit.logLikelihood() - charge * (slopes + fit.size() * (parameters - slopes + 2) - 1);
    }
}
