package occam.selection;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.data.Term;
import occam.core.fit.Noise;
import occam.core.fit.noise.FlatSpan;
import occam.core.fit.noise.RowOrder;
import occam.selection.check.RowCheck;
import occam.selection.check.Scan;
import occam.selection.search.Deadline;
import occam.selection.suspect.Axes;
import occam.selection.suspect.Clusters;
import occam.selection.suspect.OwnSlopes;
import occam.selection.suspect.Residuals;
import occam.selection.suspect.Suspect;
import occam.selection.suspect.Waiting;

/**
 * The stage that chooses the noise. Each form that the residuals suggest is added in turn, if the evidence gains enough by it.
 *
 * @param rows the rows, which count as one in each cluster if those repeat their target
 * @param own the noise that was named, or what is left of it
 * @param taken the forms that were added
 * @param gain their log evidence over the named noise, after the charges
 * @param levels the log Bayes factor of each category whose levels are eliminated
 */
record Dependence(Scan rows, Noise own, Pilot pilot, List<Suspect> taken, double gain, Map<String, Double> levels) {
    /** The nats that a slope's two hyperparameters gain by chance in one table of thirty. */
    private static final double ADDS = 3;

    /** A form that promises fewer nats a row takes under a tenth of the variance, and hides no other. */
    private static final double HIDES = 0.05;

    /** Returns the rows under the noise that was named. */
    static Dependence named(Scan rows, RunPlan plan) {
        Noise own = plan.options().noise();
        if (plan.acts()
                && own.absorbed().isEmpty()
                && own.effects().size() == 1
                && own.isOnly(Noise.Kind.WEIGHTS, Noise.Kind.CLUSTERS)) {
            String column = own.effects().get(0);
            Suspect named = new Suspect(
                    Noise.clusters(column),
                    List.of(new Suspect.Axis(Role.label(column), some -> some.role(column))),
                    0,
                    0,
                    1,
                    "");
            if (RepeatedTargets.areIn(named, rows)) {
                return RepeatedTargets.shared(named, rows, Map.of(), plan);
            }
        }
        return plain(rows, own, plan);
    }

    /** Adds the forms that the evidence chooses. The textbook analysis is only warned of those in the rows that the checks leave. */
    Dependence chosen(Scan left, RunPlan plan, Consumer<Decision> noted) {
        if (RepeatedTargets.isShared(rows)
                || (!plan.weighsNoise()
                        && rows.sample().layout().terms().stream().noneMatch(Term::isEffect))) {
            return this;
        }
        Dependence best = (plan.acts() || left.equals(rows) ? this : plain(left, own, plan)).improved(plan, noted);
        if (!plan.acts() && !best.taken.isEmpty()) {
            noted.accept(warning("The evidence prefers noise " + best.form() + " to scalar noise, since "
                    + best.why(best.pilot.parameters()) + "." + RowCheck.Setting.TEXTBOOK));
        }
        return plan.acts() ? best : this;
    }

    /** Returns whether the rows share effects or errors, which spurious curves can imitate. */
    boolean tiesRows() {
        return form().isSerial()
                || !form().effects().isEmpty()
                || form().parts().stream()
                        .anyMatch(part -> part.kind() == Noise.Kind.CELLS || part.equals(Noise.BATCHES));
    }

    /** Returns the terms that are no imitation of the noise: the pilot's, and a curve in time under a nugget, which is how a forecast follows the slow part. */
    Set<String> lasting() {
        Set<String> names = new HashSet<>(pilot.features());
        Noise form = form();
        if (!form.parts().contains(Noise.NUGGET)) {
            return names;
        }
        Layout layout = rows.sample().layout();
        for (int j = 0; j < layout.width(); j++) {
            String name = layout.columns().get(j);
            if (form.parts().stream()
                            .anyMatch(part -> part.isSerial() && part.columns().contains(name))
                    || RowOrder.isSteady(rows.sample().column(j))) {
                names.add("curve(" + name + ")");
            }
        }
        return names;
    }

    /** Returns residuals less their absorbed effects. */
    List<double[]> within(List<double[]> outputs) {
        return outputs.stream()
                .map(left -> FlatSpan.within(left, rows.sample(), own.absorbed()))
                .toList();
    }

    static Dependence plain(Scan rows, Noise own, RunPlan plan) {
        return plain(rows, own, plan.pilot(rows, own));
    }

    static Dependence plain(Scan rows, Noise own, Pilot pilot) {
        return new Dependence(rows, own, pilot, List.of(), 0, Map.of());
    }

    private static Decision warning(String reason) {
        return new Decision.Note(Decision.Stage.NOISE, "unweighed", reason, true);
    }

    Dependence improved(RunPlan plan, Consumer<Decision> noted) {
        Deadline deadline = plan.deadline().share(0.5);
        if (!pilot.leavesNoise()) {
            return this;
        }
        Residuals residuals = residuals(plan.options());
        List<Suspect> features = Clusters.features(residuals);
        List<Suspect> suspects = plan.weighsNoise()
                ? Stream.concat(Suspect.in(residuals, features).stream(), pilot.suspect().stream())
                        .toList()
                : features.stream().filter(each -> each.promise() > 0).toList();

        Optional<Dependence> held =
                LongTable.held(this, suspects.stream().filter(this::needsAll).toList(), plan, noted);
        if (held.isPresent()) {
            return held.get();
        }
        Dependence best = new Dependence(
                rows,
                own,
                pilot,
                taken,
                gain,
                features.stream()
                        .collect(Collectors.toMap(each -> each.noise().effects().get(0), Suspect::promise)));
        Set<List<Noise>> weighed = new HashSet<>();
        Waiting waiting = new Waiting(suspects, residuals);
        for (Suspect suspect = waiting.next(); suspect != null; suspect = waiting.next()) {
            if (best.isSlight(suspect, deadline) || !weighed.add(List.of(best.form(), suspect.noise()))) {
                continue;
            }
            try {
                if (needsAll(suspect) || (deadline.hasPassed() && !best.isSure(suspect))) {
                    throw new InvalidInputException(
                            deadline.hasPassed()
                                    ? "Give it longer with --time-limit."
                                    : "Naming it in --noise allows for that, but holds the rows in memory.");
                }
                if (suspect.promise() > Suspect.MARGIN
                        && own.absorbed().isEmpty()
                        && RepeatedTargets.areIn(suspect, rows)) {
                    return RepeatedTargets.thinned(suspect, rows, own, plan, noted);
                }
                best = best.or(suspect, best.form().isSerial() ? List.of() : waiting.neededBy(suspect), pilot);
            } catch (InvalidInputException e) {
                noted.accept(warning("The residuals suggest noise " + suspect.noise()
                        + ", which could not be weighed, so the probabilities may be too sure. "
                        + InvalidInputException.flagMessage(e)));
            }
            if (plan.weighsNoise()
                    && rows.isWhole()
                    && !deadline.hasPassed()
                    && best.taken.contains(suspect)
                    && suspect.promise() > HIDES * rows.sample().size()) {
                waiting.revise(best.taken);
            }
        }
        try {
            return plan.weighsNoise() && rows.isWhole() && own.absorbed().isEmpty() && !deadline.hasPassed()
                    ? best.withSlopes(this, residuals)
                    : best;
        } catch (InvalidInputException e) {
            noted.accept(warning(
                    "Units seem to have slopes of their own, which could not be weighed, so a mean slope may be too sure. "
                            + InvalidInputException.flagMessage(e)));
            return best;
        }
    }

    private boolean isGaussian() {
        return rows.meaning().response().isEmpty();
    }

    private boolean needsAll(Suspect suspect) {
        return !rows.isWhole() && !(suspect.streams() && isGaussian());
    }

    /** A form that promises less than the margin is weighed only as the first, or if features imitate it, and if that is easy. */
    private boolean isSlight(Suspect suspect, Deadline deadline) {
        return suspect.promise() <= Suspect.MARGIN
                && !isFeature(suspect)
                && (needsAll(suspect)
                        || deadline.hasPassed()
                        || (suspect.imitators().isEmpty() && !taken.isEmpty()));
    }

    /** Lines of their own imitate a panel's persistent errors and the reverse, so each is also weighed without the other. Slopes that are clear alone stay beside the errors if they add more than chance, since a mean slope is too sure without them. */
    private Dependence withSlopes(Dependence plain, Residuals residuals) {
        return OwnSlopes.in(residuals, taken)
                .map(slope -> {
                    Dependence both = or(slope, List.of(), plain.pilot);
                    if (taken.stream()
                            .noneMatch(each -> each.noise().kind() == Noise.Kind.PANEL
                                    && each.noise()
                                            .effects()
                                            .containsAll(slope.noise().effects()))) {
                        return both;
                    }
                    Dependence instead = new Dependence(rows, own, plain.pilot, List.of(), 0, levels);
                    for (Suspect other : Stream.concat(
                                    taken.stream()
                                            .filter(each ->
                                                    !each.noise().isSerial() && !Suspect.refinesSeries(each.noise())),
                                    Stream.of(slope))
                            .toList()) {
                        instead = instead.or(other, List.of(), plain.pilot);
                    }
                    if (!instead.taken.contains(slope)) {
                        return both;
                    }
                    if (instead.gain > both.gain - (both.taken.contains(slope) ? Suspect.MARGIN : 0)) {
                        return instead;
                    }
                    List<Suspect> more =
                            Stream.concat(taken.stream(), Stream.of(slope)).toList();
                    Pilot shaped = plain.pilot.under(rows, more);
                    return both.taken.contains(slope) || shaped.gain() < pilot.gain() + ADDS
                            ? both
                            : new Dependence(rows, own, shaped, more, gain, levels);
                })
                .orElse(this);
    }

    private Residuals residuals(SelectOptions options) {
        Dataset sample = rows.sample();

        List<String> fixed = Stream.concat(
                        own.absorbed().stream()
                                .map(name -> sample.layout()
                                        .roles()
                                        .get(sample.layout().role(name))
                                        .column()),
                        options.always().stream()
                                .map(name -> sample.layout()
                                        .termNames()
                                        .get(sample.layout().term(name))))
                .toList();
        Function<Predicate<Term>, List<double[]>> among =
                offered -> within(pilot.among(offered).residuals(sample));
        return new Residuals(
                rows,
                new Axes(rows, fixed.subList(0, own.absorbed().size())),
                within(pilot.residuals(sample)),
                pilot.features(),
                among,
                fixed);
    }

    /**
     * Returns the noise with one more form and those that it needs, if that gains the margin after its charges.
     * A feature need only gain. The same holds for a form that ties rows and takes a feature out of the best model, since the margin would keep a false one sure.
     */
    private Dependence or(Suspect suspect, List<Suspect> needed, Pilot plain) {
        List<Suspect> more =
                Stream.of(taken, needed, List.of(suspect)).flatMap(List::stream).toList();
        Noise now = Suspect.joined(own, taken);
        // A form that rows can have only once waits behind any that shows since, in case that fails.
        Noise.Kind kind = suspect.noise().kind();
        if (!kind.repeats() && taken.stream().anyMatch(each -> each.noise().kind() == kind)) {
            return this;
        }
        Noise next = Suspect.joined(own, more);
        // A number's nugget needs a series. A count's cannot have one, which would link all the rows' effects.
        if ((next.parts().contains(Noise.NUGGET) && next.isSerial() != isGaussian())
                || (next.parts().contains(Noise.LAG2) && !next.isSerial())) {
            return this;
        }
        if (suspect.noise().slopes().isEmpty()
                && kind == Noise.Kind.CLUSTERS
                && (now.effects().containsAll(suspect.noise().effects())
                        || now.parts()
                                .contains(Noise.ar1(suspect.noise().effects().get(0))))) {
            return this;
        }

        Predicate<Term> offered = Suspect.apart(more, rows.sample());

        Pilot shaped = plain.under(rows, more, offered, pilot);
        double price = suspect.picked() + Suspect.charge(rows.products().rows());
        double added = isSure(suspect) ? suspect.promise() : shaped.mostAdded() / suspect.tails() - price;
        if (added > 0 && !isSure(suspect)) {
            added = (shaped.gain() - gainBefore(suspect, offered, plain)) / suspect.tails() - price;
        }

        Map<String, Double> weighed = new HashMap<>(levels);
        if (isFeature(suspect)) {
            weighed.put(suspect.noise().effects().get(0), added);
        }
        return added > Suspect.MARGIN
                        || (added > 0
                                && (isFeature(suspect)
                                        || (kind != Noise.Kind.VARIANCE
                                                && !shaped.features().containsAll(pilot.features()))))
                ? new Dependence(rows, own, shaped, more, gain + added, weighed)
                : new Dependence(rows, own, pilot, taken, gain, weighed);
    }

    /** The forms so far are judged on the same terms as the next, or by their own best model if it is. Otherwise it would take their credit, or their loss. */
    private double gainBefore(Suspect next, Predicate<Term> offered, Pilot plain) {
        if (taken.isEmpty()) {
            return 0;
        }
        Predicate<Term> before = Suspect.apart(taken, rows.sample());
        return Suspect.unlike(taken).isPresent()
                        || (next.imitators().isEmpty()
                                && plain.features().stream()
                                        .map(rows.sample().layout()::named)
                                        .filter(before)
                                        .allMatch(offered))
                ? pilot.gain()
                : plain.under(
                                rows,
                                taken.stream()
                                        .map(each -> each.imitatedBy(next.imitators()))
                                        .toList(),
                                offered,
                                pilot)
                        .gain();
    }

    private boolean isFeature(Suspect suspect) {
        return suspect.noise().kind() == Noise.Kind.CLUSTERS
                && suspect.noise().slopes().isEmpty()
                && levels.containsKey(suspect.noise().effects().get(0));
    }

    /** A feature's promise allows for the features before it, but for no other form. */
    private boolean isSure(Suspect suspect) {
        return suspect.promise() > Suspect.SURE
                && isFeature(suspect)
                && own.isOnly(Noise.Kind.WEIGHTS)
                && taken.stream().allMatch(this::isFeature);
    }

    /** Returns these forms over the same rows with fewer shapes. Its best model has none of the others, so the evidence stands. */
    Dependence onto(Dependence plain) {
        return new Dependence(
                plain.rows,
                own,
                taken.isEmpty()
                        ? plain.pilot
                        : plain.pilot.under(plain.rows, taken, Suspect.apart(taken, plain.rows.sample()), pilot),
                taken,
                gain,
                levels);
    }

    /** Returns the pilot of other rows under the same forms. */
    Pilot over(Scan other, RunPlan plan) {
        Pilot plain = plan.pilot(other, own);
        return taken.isEmpty() || RepeatedTargets.isShared(rows) ? plain : plain.under(other, taken);
    }

    /** Returns the same forms over the rows with their target back on its own scale, and with more shapes. */
    Dependence restored(FoundShapes more, RunPlan plan) {
        RunPlan later = plan.later(plan.options());
        Scan other = ScaledTarget.restored(rows, more, later);
        return new Dependence(other, own, over(other, later), taken, gain, levels);
    }

    /** Returns the forms that the residuals suggest, without fitting any. */
    List<Suspect> suggested(RunPlan plan) {
        if (!pilot.leavesNoise()) {
            return List.of();
        }
        Residuals residuals = residuals(plan.options());
        return Suspect.in(residuals, Clusters.features(residuals));
    }

    /** Returns about the nats that those would gain. */
    double promise(RunPlan plan) {
        return suggested(plan).stream().mapToDouble(Suspect::promise).sum();
    }

    Noise form() {
        return taken.stream().map(Suspect::noise).reduce(own.forms(), Noise::and);
    }

    /** Returns the decision, given the hyperparameters as the search left them, unless the user has made it. */
    Optional<Decision> choice(Map<String, Double> parameters, RunPlan plan) {
        if (taken.isEmpty() && !(plan.options().choosesNoise() && own.weights().isEmpty())) {
            return Optional.of(new Decision.Note(
                    Decision.Stage.NOISE,
                    own.toString(),
                    "Noise " + own
                            + (plan.weighsNoise() && !plan.acts() ? ", as the textbook analysis has it" : ", as asked")
                            + listed(parameters) + ".",
                    false));
        }
        Map<String, Double> named = new TreeMap<>(RepeatedTargets.isShared(rows) ? Map.of("rho", 1.0) : Map.of());
        parameters.forEach((name, value) -> named.put(name.startsWith("slope[") ? "slope" : name, value));
        String why = !taken.isEmpty()
                ? why(parameters)
                : RowOrder.followsTarget(rows.sample())
                        ? "it shows no uneven spread, and the rows are sorted by the target"
                        : "it shows no serial correlation or uneven spread";
        return Optional.of(new NoiseChoice(form().toString(), named, gain, "Noise " + form() + ", since " + why + "."));
    }

    private String why(Map<String, Double> parameters) {
        return taken.stream().map(Suspect::sign).collect(Collectors.joining(" and "))
                + listed(parameters)
                + (gain > 0 ? String.format(Locale.ROOT, " (%,.0f nats of evidence)", gain) : "");
    }

    /** A variance's slope is in scores that the user never sees. */
    private static String listed(Map<String, Double> parameters) {
        String all = parameters.entrySet().stream()
                .filter(each -> !each.getKey().startsWith("slope[")
                        && !(each.getKey().startsWith("share[")
                                && parameters.containsKey(each.getKey().replaceFirst("share", "sd"))))
                .map(each -> String.format(Locale.ROOT, "%s = %.2f", each.getKey(), each.getValue()))
                .collect(Collectors.joining(", "));
        return all.isEmpty() ? "" : ", with " + all;
    }
}
