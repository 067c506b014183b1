package occam.pipeline;

import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.ShardRunner;
import occam.core.data.Layout;
import occam.core.family.Response;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.fit.WeightPrior;
import occam.core.glm.Glm;
import occam.core.glm.Observations;
import occam.core.option.Options;
import occam.core.stats.CrossProducts;
import occam.core.table.Table;
import occam.multilevel.PartitionOptions;
import occam.pipeline.model.Keep;
import occam.selection.RunPlan;
import occam.selection.SelectOptions;
import occam.selection.Stages;

/** The front door: everything that the command line does starts here. */
public final class Occam {
    private Occam() {}

    /** Finds which of a table's other columns matter for the target, with the default options. */
    public static Selection select(Table table, String target) {
        return select(Problem.of(table, target), SelectOptions.DEFAULTS);
    }

    /** Ranks and averages the subsets of the features. */
    public static Selection select(Problem problem, SelectOptions options) {
        return select(problem, List.of(), options);
    }

    /** Selects for classes that are numbered already: the target holds positions among these labels, which are taken exactly as they are spelled. */
    public static Selection select(Problem problem, List<String> labels, SelectOptions options) {
        RunPlan plan = RunPlan.of(options.naming(problem.table().names()), problem.execution());
        return problem.table().withSettledTypes(() -> new Reading(problem, plan, true, labels).selected());
    }

    /** Selects from statistics that were gathered or merged elsewhere. */
    public static Selection select(CrossProducts statistics, SelectOptions options, Execution execution) {
        return select(statistics, options, execution, ShardRunner.local(execution));
    }

    /** Selects from statistics, with the search's heavy work done by {@code runner}. */
    public static Selection select(
            CrossProducts statistics, SelectOptions options, Execution execution, ShardRunner runner) {
        long started = System.nanoTime();
        List<String> notes = FamilyTarget.lineOfFlags(statistics, options);
        RunPlan plan = RunPlan.of(options.naming(statistics.layout().termNames()), execution, runner);
        return Selection.ofSums(Stages.of(statistics, plan), notes, started);
    }

    /** Selects for classes or counts whose rows are held elsewhere, with any weights and offsets that they have. */
    public static Selection select(Observations rows, Response response, SelectOptions options, Execution execution) {
        long started = System.nanoTime();
        Layout layout = rows.products().layout();
        SelectOptions named = options.naming(layout.termNames()).withFamily(response.family());
        FamilyTarget.requireSuitable(false, named, List.of(named.noise()), response.family(), "Leave it out.");
        if (Stream.of(FitOptions.POSITIVE, FitOptions.OFFSET, FitOptions.TRIALS, FitOptions.LEVELS)
                        .anyMatch(named::isGiven)
                || !named.noise().equals(Noise.SCALAR)) {
            throw new InvalidInputException(
                    "--positive, --levels, --offset, --trials, --absorb and --noise are for a table. These rows bring their own labels and weights, so leave them out.");
        }
        return Selection.ofSums(Stages.of(new Glm(rows, response), RunPlan.of(named, execution)), List.of(), started);
    }

    /** Looks for regimes among a table's rows, with the default options. */
    public static Partitioning partition(Table table, String target) {
        return partition(Problem.of(table, target), PartitionOptions.DEFAULTS);
    }

    /** Splits the rows into blocks, each with its own regression. The rows are held in memory. */
    public static Partitioning partition(Problem problem, PartitionOptions options) {
        return problem.table()
                .withSettledTypes(() -> problem.unscreened().analysedBy(read -> Partitioning.of(read, options)));
    }

    /** Fits Bayesian ridge regression of the target on a table's other columns. */
    public static Regression fit(Table table, String target) {
        return fit(Problem.of(table, target), FitOptions.DEFAULTS);
    }

    /** Fits one regression, with its free hyperparameters chosen by the evidence. */
    public static Regression fit(Problem problem, FitOptions options) {
        FitOptions named = options.naming(problem.table().names());
        SelectOptions like = MixedRegression.like(named);
        if (Shortlist.isNeeded(problem, like) && !named.weightPrior().equals(WeightPrior.MIXED)) {
            Selection found = select(problem, like);
            Keep rule = Keep.ALL.withTop(Math.max(1, found.selected().size()));
            List<String> kept = found.keep(rule).bestModel().selected();
            return fit(found.listed(problem).withFeatures(kept.toArray(String[]::new)), named)
                    .warning(String.format(
                            Locale.ROOT,
                            "This sparse table has too many columns for one fit, so it has the %,d that select keeps. Its evidence and intervals do not allow for that choice; select's do.",
                            kept.size()));
        }
        return analysed(problem, named, List.of(named.noise()), (target, read) -> Regression.of(target, read, named));
    }

    /** Fits statistics that were gathered or merged elsewhere, which is enough for scalar noise and known weights. */
    public static Regression fit(CrossProducts statistics, FitOptions options) {
        return Regression.of(statistics, options.naming(statistics.layout().termNames()));
    }

    /** Ranks the nine hypotheses about the weights and the noise that need no further options. */
    public static Comparison compare(Table table, String target) {
        return compare(Problem.of(table, target), CompareOptions.DEFAULTS);
    }

    /** Ranks and pools hypotheses about the weights and the noise, or named sets of features. */
    public static Comparison compare(Problem problem, CompareOptions options) {
        CompareOptions named = options.naming(problem.table().names());
        return analysed(problem, named, named.noises(), (target, read) -> new Comparing(target, read, named).run());
    }

    /** Finds the target's family, and runs an analysis that screens nothing. */
    private static <R> R analysed(
            Problem problem, Options<?> options, List<Noise> noises, BiFunction<FamilyTarget, Problem, R> analysis) {
        return problem.table().withSettledTypes(() -> {
            FamilyTarget target = FamilyTarget.of(problem.under(options).unscreened(), options, noises);
            return target.problem().analysedBy(read -> analysis.apply(target, read));
        });
    }
}
