package occam.pipeline;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.data.Design;
import occam.core.encoding.Codes;
import occam.core.encoding.Levels;
import occam.core.encoding.Names;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.selection.Leavings;
import occam.selection.RunPlan;
import occam.selection.SelectOptions;
import occam.selection.Stages;
import org.jspecify.annotations.Nullable;

/** A problem as a run reads it, perhaps twice. It remembers the last reading, and is for one thread. */
final class Reading implements Stages.Source {
    private final Problem problem;
    private final RunPlan plan;
    private final SelectOptions options;

    /** Whether a category may go without columns, which one fit's evidence cannot allow. */
    private final boolean mayEliminate;

    /** The labels whose positions the target holds, if it does. */
    private final List<String> labels;

    private List<String> notes = List.of();
    private @Nullable Job job;

    Reading(Problem problem, RunPlan plan, boolean mayEliminate, List<String> labels) {
        this.plan = plan;
        this.options = plan.options();
        this.problem = problem.under(options);
        this.mayEliminate = mayEliminate;
        this.labels = labels;
    }

    /** A target of 0, 1 and 9 is yes/no once 9 is a gap, so each reading finds the family afresh. */
    @Override
    public <R> R read(Codes codes, BiFunction<Design, Optional<Response>, R> scanner) {
        List<Noise> noises = List.of(options.noise());
        FamilyTarget found = FamilyTarget.of(problem.withTable(codes.removedFrom(problem.table())), options, noises);
        FamilyTarget target = labels.isEmpty() ? found : found.standingFor(labels);
        notes = target.notes();
        return target.problem().analysedBy(read -> {
            job = target.job(read, noises, Selection.forced(options), levels(target), options.intercept());
            return scanner.apply(job, target.response(job));
        });
    }

    /** An eliminated category is weighed beside the search, so no constraint on the subsets can name or count it. */
    private Levels levels(FamilyTarget target) {
        Set<String> named = new LinkedHashSet<>(options.priorInclusion().keySet());
        options.groups().forEach(named::addAll);
        options.exclusive().forEach(named::addAll);
        Names constrained = new Names("feature", List.copyOf(named));
        boolean shrunk = options.hasClosedForm() && !options.isTextbook();
        boolean eliminates = mayEliminate
                && shrunk
                && options.intercept()
                && options.maxSize().isEmpty()
                && (!target.isGaussian() || options.noise().isOnly(Noise.Kind.WEIGHTS));
        int outputs = Math.max(1, target.labels().size() - 1);
        return new Levels(
                shrunk, column -> eliminates && constrained.find(column).isEmpty(), outputs);
    }

    @Override
    public boolean isScreened() {
        return problem.encoding().nonlinear();
    }

    /** Returns the reading of other columns, with so many more candidates screened out, under the same deadline. */
    Reading of(Problem other, int screenedOut) {
        SelectOptions counting = options.withScreenedOut(options.screenedOut() + screenedOut);
        return new Reading(
                other, new RunPlan(counting, plan.execution(), plan.runner(), plan.deadline()), mayEliminate, labels);
    }

    Leavings leavings(int rows) {
        return Stages.leavings(this, rows, plan);
    }

    @Override
    public Reading without(List<String> columns) {
        String[] ignored = Stream.concat(problem.encoding().ignore().stream(), columns.stream())
                .toArray(String[]::new);
        return new Reading(problem.withIgnore(ignored), plan, mayEliminate, labels);
    }

    /** Runs the plan on the problem. */
    Selection selected() {
        if (options.linear() && isScreened()) {
            throw new InvalidInputException(
                    "--linear offers no curves or pairs, and --nonlinear asks for them. Leave one of them out.");
        }
        Optional<Shortlist> shortlist = Shortlist.of(this, problem, plan);
        Reading listed =
                shortlist.map(list -> of(list.problem(), list.others().size())).orElse(this);
        Stages run = Stages.of(listed, listed.plan);
        return new Selection(run, Objects.requireNonNull(listed.job).intake(), listed.notes, shortlist);
    }
}
