package occam.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import occam.core.Execution;
import occam.core.ShardRunner;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.fit.Noise;
import occam.core.stats.CrossProducts;
import occam.selection.check.Blends;
import occam.selection.check.Copies;
import occam.selection.check.FarRows;
import occam.selection.check.IdleFlags;
import occam.selection.check.MissingCodes;
import occam.selection.check.RowCheck;
import occam.selection.check.Scan;
import occam.selection.check.Subtotals;
import occam.selection.check.Twins;
import occam.selection.search.Deadline;
import occam.selection.search.Effort;
import occam.selection.suspect.LoneRows;

/** The options, resolved once into which stages run, with one deadline for them all. */
public record RunPlan(SelectOptions options, Execution execution, ShardRunner runner, Deadline deadline) {
    /** Enough top models for an average, whatever few are ranked. */
    private static final int LEAST_KEPT = 1024;

    /** Nanoseconds of work that a default search may spend: about what starting the JVM takes, and reading the table. */
    private static final double LEAST_BUDGET = 1.2e8;

    private static final double BUDGET_A_CELL = 50;

    /** Starts the clock of a run on this machine's threads. */
    public static RunPlan of(SelectOptions options, Execution execution) {
        return of(options, execution, ShardRunner.local(execution));
    }

    /** Starts the clock of a run whose heavy work is done by {@code runner}. */
    public static RunPlan of(SelectOptions options, Execution execution, ShardRunner runner) {
        return new RunPlan(options, execution, runner, Deadline.after(options.timeLimit()));
    }

    /** Returns the plan of work that is asked for after the run, when nobody hears of its progress or cancels it. */
    RunPlan later(SelectOptions changed) {
        return of(changed, Execution.DEFAULTS.withThreads(execution.threads()));
    }

    /** Returns the plan of a stage that may take this share of the time left. */
    RunPlan share(double share) {
        return new RunPlan(options, execution, runner, deadline.share(share));
    }

    /** Returns the plan that leaves so many milliseconds for other work, but keeps a third of the time left. */
    RunPlan reserving(long millis) {
        return share(Math.max(1.0 / 3, 1 - (double) millis / (double) Math.max(1, deadline.millisLeft())));
    }

    /** Returns the checks of the rows, in order. Rows cannot leave a given matrix, nor be called far under an estimated variance. */
    List<RowCheck> checks() {
        Noise noise = options.noise();
        boolean looks = options.outliers() == Outliers.AUTO
                && noise.parts().stream().noneMatch(part -> part.matrix().isPresent());
        List<RowCheck> checks = new ArrayList<>();
        if (looks) {
            checks.add(new MissingCodes());
        }
        if (weighsNoise()) {
            checks.addAll(List.of(new Subtotals(), new Copies(), new Blends(), new Twins()));
        }
        if (looks && noise.isAdditive() && !noise.countsRows()) {
            checks.add(new FarRows());
        }
        if (looks) {
            checks.add(new LoneRows(options.always()));
        }
        if (acts()) {
            checks.add(new IdleFlags());
        }
        return checks;
    }

    /** Returns whether curves and pairs are looked for. They need an intercept and the default prior. */
    boolean findsShapes() {
        return acts() && !options.linear() && options.intercept() && options.hasClosedForm();
    }

    /** Returns whether another scale than the target's own is named. */
    boolean namesScale() {
        return options.scale() != TargetScale.AUTO && options.scale() != TargetScale.OWN;
    }

    /** Returns whether the target is tried on this scale. A noise that is named is meant on its own, and rows that are kept are kept as they are. */
    boolean tries(TargetScale scale) {
        return options.scale() == scale
                || (options.scale() == TargetScale.AUTO
                        && findsShapes()
                        && weighsNoise()
                        && (scale == TargetScale.LOG || options.outliers() == Outliers.AUTO));
    }

    /** Returns whether rows can be read as a stream, without being held. */
    boolean streams(Layout layout) {
        return options.noise().streams() && layout.terms().stream().noneMatch(Term::isEffect);
    }

    /** Returns the rows with more columns, which are computed batch by batch. They stay in memory if they must. */
    Scan widened(Scan rows, Layout layout, UnaryOperator<Dataset> extension) {
        Design wider = Design.lazily(rows.design(), layout, extension);
        return rows.of(streams(layout) ? wider : wider.load(execution));
    }

    /** Returns whether the residuals are searched for forms of the noise. */
    boolean weighsNoise() {
        return !options.namesNoise();
    }

    /** Returns whether what the checks find is acted on. The textbook analysis is only warned of it. */
    boolean acts() {
        return !options.isTextbook();
    }

    boolean isLate() {
        return deadline.hasPassed();
    }

    void begin(String stage) {
        execution.checkCancelled();
        execution.progress().update(stage, 0);
    }

    /** Returns the stand-in for the best model of these rows, by their family. */
    Pilot pilot(Scan rows, Noise noise) {
        return rows.meaning()
                .response()
                .<Pilot>map(response -> FamilyPilot.of(rows, response, noise, this))
                .orElseGet(() -> LinearPilot.of(rows, noise, this));
    }

    static int kept(SelectOptions options) {
        return Math.max(LEAST_KEPT, Math.max(options.top(), options.stored()));
    }

    /** Returns what a search of these products may spend. */
    Effort effort(CrossProducts products) {
        boolean frugal = Set.of(Search.AUTO, Search.STEPWISE).contains(options.search())
                && !options.isGiven(SelectOptions.TOLERANCE)
                && acts();
        return new Effort(
                options.tolerance(),
                options.top(),
                kept(options),
                options.seed(),
                deadline,
                execution,
                runner,
                frugal
                        ? LEAST_BUDGET
                                + BUDGET_A_CELL
                                        * (double) products.rows()
                                        * products.layout().width()
                        : Double.POSITIVE_INFINITY);
    }
}
