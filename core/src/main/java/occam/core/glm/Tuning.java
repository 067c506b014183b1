package occam.core.glm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.function.BooleanSupplier;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.fit.noise.Hyperparameter;
import occam.core.fit.noise.LineSearch;
import occam.core.linalg.Dense;

/**
 * A family's hyperparameters at the highest evidence for one model, whose prior is held as it is: a count's dispersion and its slopes, and the
 * variances and the correlation of any effects that the rows share.
 *
 * @param gain the log evidence over that of the rows and the dispersion that it was compared with
 */
public record Tuning(Observations rows, double dispersion, double gain) {
    /** A gain in log evidence of this many times the tolerance moves no probability by much. */
    private static final double NEGLIGIBLE = 3;

    private static final double ENOUGH = 1e-4;

    /** Finds a count's dispersion alone, and its gain over Poisson's. */
    static Tuning ofDispersion(Glm glm, Peak from, double[][] precision) {
        Evidence evidence = new Evidence(glm, from, precision, ENOUGH);
        double poisson = evidence.under(glm.rows, 0);
        double best =
                Math.exp(LineSearch.maximise(log -> evidence.under(glm.rows, Math.exp(log)), dispersions(glm, 7), 30)
                        .point());
        double gain = evidence.under(glm.rows, best) - poisson;
        return gain > 0 ? new Tuning(glm.rows, best, gain) : new Tuning(glm.rows, 0, 0);
    }

    /** At the least, a typical row's variance is a thousandth above Poisson's. Cuts that are stretched much further leave the rows no curvature. */
    private static double[] dispersions(Glm glm, int points) {
        return LineSearch.grid(
                Math.log(1e-3 / Math.max(1, glm.products().mean(glm.intercept()))),
                Math.log(glm.response().family() == Family.ORDINAL ? 20 : 1e3),
                points);
    }

    /** Finds the hyperparameters of these rows but for those that are held, or the best so far once it is late, and their gain over the model's own rows. */
    public static Tuning of(
            Glm glm,
            Observations rows,
            List<Hyperparameter> held,
            Peak from,
            double[][] precision,
            double tolerance,
            BooleanSupplier late) {
        Evidence evidence = new Evidence(glm, from, precision, Math.min(tolerance, 0.03));
        double before = evidence.under(glm.rows, glm.spread());
        List<Hyperparameter> all = rows.hyperparameters();
        Map<String, Double> fixed = new HashMap<>();
        held.forEach(each -> fixed.put(each.name(), each.value()));
        List<Hyperparameter> free = new ArrayList<>(
                all.stream().filter(each -> !fixed.containsKey(each.name())).toList());
        boolean spreads =
                glm.response().family().hasDispersion() || glm.response().family() == Family.ORDINAL;
        if (spreads) {
            // From no dispersion, a series would take that on as an effect without memory.
            double start = glm.spread() > 0 || !glm.response().family().hasDispersion()
                    ? glm.spread()
                    : ofDispersion(glm, from, precision).dispersion;
            double[] ends = dispersions(glm, 2);
            free.add(new Hyperparameter("dispersion", ends[0], Math.log(Math.max(0.01, start)), ends[1]));
        }
        Tuning[] best = {new Tuning(rows, glm.spread(), Double.NEGATIVE_INFINITY)};
        Ascent.over(
                free,
                point -> {
                    PrimitiveIterator.OfDouble next = Arrays.stream(point).iterator();
                    double[] theta = Dense.tabulate(
                            all.size(),
                            j -> Objects.requireNonNullElseGet(
                                    fixed.get(all.get(j).name()), next::next));
                    double dispersion = spreads ? Math.exp(next.next()) : 0;
                    double gain = evidence.under(rows.with(theta, evidence.latest), dispersion) - before;
                    if (gain > best[0].gain) {
                        best[0] = new Tuning(rows.with(theta, evidence.latest), dispersion, gain);
                    }
                    return gain;
                },
                tolerance,
                late);
        return best[0];
    }

    /**
     * Returns the rows under the hyperparameters that suit a model best, unless they are there already.
     *
     * @param tolerance the share by which a dispersion or a variance may be off
     */
    public static Optional<Glm> retuned(
            Glm glm, Peak from, double[][] precision, double tolerance, BooleanSupplier late) {
        if (glm.isDependent() || !glm.rows.hyperparameters().isEmpty()) {
            Tuning found = of(glm, glm.rows, List.of(), from, precision, tolerance, late);
            return found.gain > NEGLIGIBLE * tolerance ? Optional.of(found.glm(glm.response())) : Optional.empty();
        }
        if (!glm.response().family().hasDispersion()) {
            return Optional.empty();
        }
        Tuning found = ofDispersion(glm, from, precision);
        boolean moves = Math.abs(found.dispersion - glm.dispersion()) > tolerance * found.dispersion;
        return moves ? Optional.of(found.glm(glm.response())) : Optional.empty();
    }

    /** Returns the rows, ready for any model. */
    public Glm glm(Response response) {
        return new Glm(rows, response, dispersion);
    }

    /** Fits one model again and again, each time from the last peak. */
    private static final class Evidence {
        private final Glm glm;
        private final double[][] precision;
        private final double accuracy;
        Point latest;

        Evidence(Glm glm, Peak from, double[][] precision, double accuracy) {
            this.accuracy = accuracy;
            this.glm = glm;
            this.precision = precision;
            this.latest = from.point();
        }

        double under(Observations rows, double dispersion) {
            Likelihood tried = glm.likelihood.withDispersion(dispersion);
            Peak peak = glm.climb(rows, latest.under(tried), precision, -Double.MAX_VALUE, (near, left) -> accuracy);
            latest = peak.point();
            return peak.logVolume() + glm.constant(rows, tried);
        }
    }
}
