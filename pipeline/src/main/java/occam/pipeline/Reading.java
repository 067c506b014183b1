package occam.pipeline;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.InvalidInputException;
import occam.core.data.Design;
import occam.core.encoding.Codes;
import occam.core.encoding.Levels;
import occam.core.encoding.Names;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.selection.RunPlan;
import occam.selection.SelectOptions;
import occam.selection.Stages;
import org.jspecify.annotations.Nullable;

/** A problem as a run reads it, perhaps twice. It remembers the last reading, and is for one thread. */
final class Reading implements Stages.Source {
    private final Problem problem;
    private final SelectOptions options;
    private final boolean mayEliminate;

    /** The labels whose positions the target holds, if it does. */
    private final List<String> labels;

    private Optional<FamilyTarget> target = Optional.empty();
    private @Nullable Job job;

    Reading(Problem problem, SelectOptions options) {
        this(problem, options, true);
    }

    /** Takes whether a category may go without columns, which one fit's evidence needs. */
    Reading(Problem problem, SelectOptions options, boolean mayEliminate) {
        this(problem, options, mayEliminate, List.of());
    }

    Reading(Problem problem, SelectOptions options, boolean mayEliminate, List<String> labels) {
        this.labels = labels;
        this.mayEliminate = mayEliminate;
        this.problem = problem.under(options);
        this.options = options;
    }

    /** A target of 0, 1 and 9 is yes/no once 9 is a gap, so each reading finds the family afresh. */
    @Override
    public <R> R read(Codes codes, BiFunction<Design, Optional<Response>, R> scanner) {
        Problem known = new Problem(
                codes.removedFrom(problem.table()), problem.target(), problem.encoding(), problem.execution());
        target = FamilyTarget.of(known, options, List.of(options.noise()))
                .map(family -> labels.isEmpty() ? family : family.standingFor(labels));
        return target.map(FamilyTarget::problem).orElse(known).analysedBy(read -> {
            List<String> forced = Selection.forced(options);
            Job started = target.map(family -> family.job(read, forced, levels()))
                    .orElseGet(() -> Job.under(
                            read, List.of(options.noise()), List.of(), forced, levels(), options.intercept()));
            job = started;
            return scanner.apply(started, target.map(family -> family.response(started)));
        });
    }

    /** An eliminated category is weighed beside the search, so no constraint on the subsets can name or count it. */
    private Levels levels() {
        Names constrained = new Names(
                "feature",
                Stream.of(
                                options.groups(),
                                options.exclusive(),
                                List.of(options.priorInclusion().keySet()))
                        .flatMap(List::stream)
                        .flatMap(Collection::stream)
                        .distinct()
                        .toList());
        boolean shrunk = options.hasClosedForm() && !options.isTextbook();
        boolean eliminates = mayEliminate
                && shrunk
                && options.intercept()
                && options.maxSize().isEmpty()
                && (target.isPresent() || options.noise().isOnly(Noise.Kind.WEIGHTS));
        return new Levels(
                shrunk,
                column -> eliminates && constrained.find(column).isEmpty(),
                target.map(family -> Math.max(1, family.labels().size() - 1)).orElse(1));
    }

    @Override
    public boolean isScreened() {
        return problem.encoding().nonlinear();
    }

    Reading of(Problem other, SelectOptions changed) {
        return new Reading(other, changed, mayEliminate, labels);
    }

    @Override
    public Reading without(List<String> columns) {
        return of(
                problem.withIgnore(Stream.concat(problem.encoding().ignore().stream(), columns.stream())
                        .toArray(String[]::new)),
                options);
    }

    /** Runs the plan on the problem. */
    Selection selected(RunPlan plan) {
        if (options.linear() && isScreened()) {
            throw new InvalidInputException(
                    "--linear offers no curves or pairs, and --nonlinear asks for them. Leave one of them out.");
        }
        long started = System.nanoTime();
        return Shortlist.of(this, problem, options, plan)
                .map(list -> {
                    SelectOptions counting = list.counting(options);
                    double seconds = Summary.secondsSince(started);
                    return of(list.problem(), counting)
                            .staged(new RunPlan(counting, plan.execution(), plan.runner(), plan.deadline()))
                            .among(list, problem.table().names(), seconds);
                })
                .orElseGet(() -> staged(plan));
    }

    private Selection staged(RunPlan plan) {
        Stages run = Stages.of(this, plan);
        Job last = Objects.requireNonNull(job);
        long leftOut = Decision.among(run.decisions(), Decision.CopiedRows.class)
                        .mapToLong(Decision.CopiedRows::count)
                        .sum()
                + Decision.SetAside.among(run.decisions()).size();
        return new Selection(
                run,
                last.summary(
                        run.rows(),
                        leftOut,
                        Stream.concat(
                                        target.stream().flatMap(family -> family.notes().stream()),
                                        run.warnings().stream())
                                .toList()),
                last.modelEncoding().plus(run.shapes().features()),
                last.provenance("select", run.provenance()));
    }
}
