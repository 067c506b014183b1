package occam.selection;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.core.fit.noise.FlatSpan;
import occam.core.glm.Glm;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.selection.check.Scan;
import occam.selection.suspect.Leftover;
import occam.selection.suspect.Suspect;

/**
 * A number less the errors that its rows share, and weighed by the size of those left. Where either accounts for most of its noise, that
 * hides codes, far cells and curves that are clear once it is allowed for.
 *
 * @param shared by source row
 * @param precisions likewise, against a row of the mean variance
 * @param louder the errors' sd with the shared ones, over that without
 */
record Quieted(Map<Long, Double> shared, Map<Long, Double> precisions, double louder) {
    /** Errors that are less of the variance hide little. */
    private static final double LEAST_SHARE = 0.5;

    /** What halving the variance gains in each row. */
    private static final double LEAST_NATS = Math.log(2) / 2;

    private static final Role KNOWN = Role.number("(known noise)");

    /**
     * Returns some rows with their chosen noise taken as known, if that makes them much clearer. A family's effects join its offset.
     *
     * @param plain the same rows as the noise has, before it was chosen
     */
    static Optional<Dependence> under(Dependence noise, Dependence plain, Scan rows, RunPlan plan) {
        Noise own = plain.own();
        if (plain.pilot().suspect().isPresent()) {
            Scan logs = logarithms(rows, plan);
            Dependence loud = Dependence.plain(logs, own.weighing(), plan);
            return of(loud, own.effects(), noise.taken())
                    .map(quieted -> Dependence.plain(quieted.applyTo(logs, plan), own.weighing(), plan))
                    .or(() -> Optional.of(loud));
        }
        if (rows.meaning().response().isPresent()) {
            return noise.gain() > LEAST_NATS * rows.sample().size() || !own.streams()
                    ? noise.pilot()
                            .shared()
                            .map(shared -> Dependence.plain(offset(rows, shared, plan), own.weighing(), plan))
                    : Optional.empty();
        }

        return of(plain, own.effects(), noise.taken())
                .map(quieted -> Dependence.plain(quieted.applyTo(rows, plan), own, plan));
    }

    /** A few huge counts drown a count's own residuals, but not those of log(y + ½) less the offset. */
    private static Scan logarithms(Scan rows, RunPlan plan) {
        Dataset all = rows.sample();
        double[] logs = Arrays.stream(all.target()).map(y -> Math.log(y + 0.5)).toArray();
        return new Scan(
                all.withTarget(plusOffset(logs, -1, rows)),
                new Scan.Meaning(
                        Optional.empty(),
                        rows.meaning().weights(),
                        rows.meaning().labels()),
                plan.execution());
    }

    private static double[] plusOffset(double[] values, double factor, Scan rows) {
        Dataset all = rows.sample();
        rows.meaning()
                .response()
                .orElseThrow()
                .offset()
                .forEach(role ->
                        Dense.addScaled(values, factor, all.column(all.layout().width() + 1 + role), values.length));
        return values;
    }

    private static Scan offset(Scan rows, double[] shared, RunPlan plan) {
        Dataset all = rows.sample();
        Response own = rows.meaning().response().orElseThrow();
        plusOffset(shared, 1, rows);
        Arrays.setAll(shared, i -> Math.max(-Glm.MOST_OFFSET, Math.min(Glm.MOST_OFFSET, shared[i])));
        Response moved = new Response(
                own.family(), own.labels(), List.of(all.layout().roles().size()), own.trials());
        return new Scan(
                all.withRole(KNOWN, shared),
                new Scan.Meaning(
                        Optional.of(moved),
                        rows.meaning().weights(),
                        rows.meaning().labels()),
                plan.execution());
    }

    /** Allows for the named effects and some forms, if that matters. */
    private static Optional<Quieted> of(Dependence plain, List<String> effects, List<Suspect> forms) {
        Dataset rows = plain.rows().sample();
        return plain.pilot().errors(rows).flatMap(errors -> {
            double[] left = Leftover.unshared(FlatSpan.within(errors, rows, effects), forms, rows);
            double[] precisions = Leftover.precisions(left, plain.rows().weights(rows), forms, rows);
            double share = Dense.squares(left) / Dense.squares(errors);
            return share > 0 && share / Vector.mean(precisions) < 1 - LEAST_SHARE
                    ? Optional.of(new Quieted(
                            bySourceRow(rows, Dense.minus(errors, left)),
                            bySourceRow(rows, precisions),
                            1 / Math.sqrt(share)))
                    : Optional.empty();
        });
    }

    private static Map<Long, Double> bySourceRow(Dataset rows, double[] values) {
        Map<Long, Double> map = new HashMap<>();
        IntStream.range(0, values.length).forEach(i -> map.put(rows.sourceRow(i), values[i]));
        return map;
    }

    /** Returns what can be told before the noise is chosen, for which a variance and the most promising other form stand. */
    static Optional<Quieted> roughly(Dependence plain, RunPlan plan) {
        if (plain.rows().meaning().response().isPresent()) {
            return Optional.empty();
        }
        List<Suspect> forms = plain.suggested(plan).stream()
                .collect(Collectors.partitioningBy(
                        each -> each.noise().kind() == Noise.Kind.VARIANCE,
                        Collectors.maxBy(Comparator.comparingDouble(Suspect::promise))))
                .values()
                .stream()
                .flatMap(Optional::stream)
                .toList();
        return of(plain, plan.options().noise().effects(), forms);
    }

    Scan applyTo(Scan rows, RunPlan plan) {
        return new Scan(
                applyTo(rows.sample(), rows),
                new Scan.Meaning(
                        Optional.empty(),
                        Optional.of(KNOWN.column()),
                        rows.meaning().labels()),
                plan.execution());
    }

    Dataset applyTo(Dataset rows, Scan among) {
        double[] target = rows.target().clone();
        double[] weights = among.weights(rows);
        for (int i = 0; i < target.length; i++) {
            target[i] -= shared.getOrDefault(rows.sourceRow(i), 0.0);
            weights[i] *= precisions.getOrDefault(rows.sourceRow(i), 1.0);
        }
        return rows.withTarget(target).withRole(KNOWN, weights);
    }
}
