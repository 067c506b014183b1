package occam.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.compare.Candidate;
import occam.core.compare.CandidatePrior;
import occam.core.compare.Ranked;
import occam.core.compare.Ranking;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.encoding.Levels;
import occam.core.encoding.Names;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.fit.Solution;
import occam.core.fit.WeightPrior;
import occam.core.fit.noise.RowOrder;
import occam.core.glm.FamilyFit;
import occam.core.glm.Glm;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import occam.selection.Subsets;

/** Runs a comparison: reads the rows once, fits each hypothesis to the same rows, and ranks them. */
final class Comparing {
    private final CompareOptions options;
    private final FitOptions shared;
    private final Execution execution;
    private final List<Noise> noises;
    private final FamilyTarget target;
    private final List<String> notes = new ArrayList<>();
    /** One for each scale of the target: as it stands, and then its logarithm if --log names it. */
    private final List<Job> jobs;

    /** A hypothesis that is yet to be fitted. */
    private record Plan(String name, int scale, List<String> features, FitOptions options) {}

    /** The rows, or all that the hypotheses need to know about them. The mean of a logged target is otherwise 0. */
    private record Fitter(
            long rows,
            Map<Noise, String> misleading,
            double meanLog,
            Supplier<CrossProducts> products,
            BiFunction<List<String>, FitOptions, Solution> fit) {}

    Comparing(FamilyTarget target, Problem problem, CompareOptions options) {
        options.comparedWeightPriors().forEach(target::requireSuitable);
        this.target = target;
        this.options = options;
        this.shared = options.shared();
        this.execution = problem.execution();
        List<Noise> forms =
                target.isGaussian() || !options.noises().isEmpty() ? options.comparedNoises() : List.of(Noise.SCALAR);
        this.noises =
                forms.stream().map(noise -> shared.withNoise(noise).noise()).toList();
        shared.fixed().requireApplicable(options.comparedWeightPriors(), noises);
        this.jobs = scales(narrowed(problem)).stream()
                .map(scale -> target.job(scale, noises, shared.always(), Levels.POOLED, shared.intercept()))
                .toList();
        if (jobs.size() > 1
                && Stream.of(FitOptions.ALPHA, FitOptions.BETA, FitOptions.PRIOR_MEAN)
                        .anyMatch(options::isGiven)) {
            throw new InvalidInputException(
                    "--alpha, --beta and --prior-mean have the target's units, so they cannot hold for its logarithm too. Leave them out, or use fit.");
        }
    }

    private static List<Problem> scales(Problem problem) {
        Set<String> logged = new Names("column", problem.table().names())
                .resolveAll(problem.encoding().log());
        return logged.remove(problem.table().column(problem.target()).name())
                ? List.of(problem.withEncoding(problem.encoding().withLog(List.copyOf(logged))), problem)
                : List.of(problem);
    }

    Comparison run() {
        List<Plan> plans = plans();
        if (!(options.modelPrior() instanceof CompareOptions.SubsetPrior)) {
            // A prior that names or counts the hypotheses wrongly fails before any is fitted.
            List<Candidate<String>> unfitted =
                    plans.stream().map(plan -> Candidate.of(plan.name(), 0)).toList();
            options.modelPrior().logWeights(unfitted);
        }
        List<Fitter> fitters = jobs.stream().map(this::read).toList();

        if (options.hasNoisesOnlyByDefault()) {
            fitters.get(0).misleading().forEach((noise, why) -> {
                if (plans.removeIf(plan -> plan.options().noise().forms().equals(noise))) {
                    notes.add(why);
                }
            });
        }
        List<Candidate<Hypothesis>> candidates = new ArrayList<>();
        for (Plan plan : plans) {
            execution.progress().update("Fitting hypotheses", candidates.size() / (double) plans.size());
            Fitter fitter = fitters.get(plan.scale());
            Solution fit = fitter.fit().apply(plan.features(), plan.options().withMinG(options.leastG(fitter.rows())));
            // −Σ log y, over the dimensions that flat priors leave. With all n, the odds would depend on the target's
            // unit.
            double jacobian = fit instanceof Fit gaussian ? 0 - (double) gaussian.freedom() * fitter.meanLog() : 0;
            candidates.add(new Candidate<>(
                    plan.name(), new Hypothesis(plan.features(), fit, jacobian), fit.score() + jacobian, count(fit)));
        }
        Ranking<Hypothesis> ranking = Ranking.of(candidates, prior(fitters.get(0)));
        String scale = ranking.best().model().target();
        Intake intake =
                jobs.get(scale.equals(jobs.get(0).layout().target()) ? 0 : 1).intake();
        Summary summary = intake.summary(fitters.get(0).rows(), List.of(), List.of(notes, warnings(ranking)));
        CompareOptions recorded = target.isGaussian() ? options : options.withFamily(target.family());
        return Comparison.of(ranking, options, summary, intake, recorded);
    }

    /** Under dilution every hypothesis takes its determinant from the same products, whatever its noise. */
    private CandidatePrior prior(Fitter rows) {
        if (!(options.modelPrior() instanceof CompareOptions.SubsetPrior sizes
                && sizes.prior().dilutes())) {
            return options.modelPrior();
        }
        ToDoubleFunction<List<String>> logDilution =
                Subsets.logDilution(rows.products().get(), shared.intercept(), shared.always());
        return candidates -> {
            Vector bySize = sizes.logWeights(candidates);
            double[] factors = candidates.stream()
                    .mapToDouble(each -> logDilution.applyAsDouble(((Hypothesis) each.model()).features()))
                    .toArray();
            if (Arrays.stream(factors).noneMatch(Double::isFinite)) {
                throw new InvalidInputException(
                        "In every hypothesis some feature repeats others, so --model-prior dilution gives each a probability of 0. Leave the copies out.");
            }
            return Vector.tabulate(factors.length, i -> bySize.get(i) + factors[i]);
        };
    }

    /** A column that no feature set names is not read, so its gaps cost no rows. */
    private Problem narrowed(Problem problem) {
        List<String> named = Stream.concat(
                        options.sets().values().stream().flatMap(List::stream), shared.always().stream())
                .distinct()
                .toList();
        List<String> columns = problem.table().names();
        boolean allColumns = named.stream().allMatch(name -> columns.stream().anyMatch(name::equalsIgnoreCase));
        return options.sets().isEmpty() || !problem.encoding().features().isEmpty() || !allColumns
                ? problem
                : problem.withEncoding(problem.encoding().withFeatures(named));
    }

    private List<Plan> plans() {
        List<WeightPrior> priors = options.comparedWeightPriors();
        Map<String, List<String>> sets =
                options.sets().isEmpty() ? Map.of("", jobs.get(0).layout().termNames()) : options.sets();
        List<Plan> plans = new ArrayList<>();
        sets.forEach((set, features) -> {
            for (WeightPrior prior : priors) {
                for (Noise noise : noises) {
                    String forms = prior + "/" + noise;
                    String name = set.isEmpty() ? forms : priors.size() * noises.size() == 1 ? set : set + "/" + forms;
                    FitOptions own = shared.withWeightPrior(prior)
                            .withNoise(noise)
                            .withFixed(shared.fixed().applicableTo(prior, noise));
                    for (int scale = 0; scale < jobs.size(); scale++) {
                        String prefix =
                                jobs.size() == 1 ? "" : jobs.get(scale).layout().target() + "/";
                        plans.add(new Plan(prefix + name, scale, set.isEmpty() ? features : resolved(features), own));
                    }
                }
            }
        });
        if (plans.size() < 2) {
            throw new InvalidInputException(
                    "There is only one hypothesis, %s. Add another --set, --weight-prior or --noise, or use fit.",
                    plans.get(0).name());
        }
        return plans;
    }

    private List<String> resolved(List<String> features) {
        Layout layout = jobs.get(0).layout();
        return Stream.concat(features.stream(), shared.always().stream())
                .map(layout::term)
                .distinct()
                .sorted()
                .map(term -> layout.terms().get(term).name())
                .toList();
    }

    /** Returns the forms of noise that would win for the wrong reason, each with its warning. */
    private static Map<Noise, String> misleading(Dataset rows) {
        Map<Noise, String> forms = new LinkedHashMap<>();
        if (RowOrder.followsTarget(rows)) {
            forms.put(
                    Noise.AR1,
                    "The rows seem to be sorted by the target, which would pass for correlated noise, so ar1 is left out. If this is their order in time, add --noise scalar --noise robust --noise ar1.");
        }
        double[] sorted = Arrays.stream(rows.target()).sorted().toArray();
        long atMedian = Arrays.stream(sorted)
                .filter(y -> y == sorted[sorted.length / 2])
                .count();
        if (2 * atMedian > sorted.length) {
            forms.put(
                    Noise.ROBUST,
                    "Most rows have the same target, and robust noise would take all the others for outliers, so it is left out.");
        }
        return forms;
    }

    private Fitter read(Job job) {
        if (!target.isGaussian()) {
            Glm glm = target.read(job, noises.get(0));
            notes.addAll(target.notes());
            notes.addAll(glm.notes());
            // Sets are scored as select scores them, with g = m.
            boolean unit = !options.sets().isEmpty() && options.minG().isEmpty() && !options.isGiven(FitOptions.G);
            return new Fitter(glm.products().rows(), Map.of(), 0, glm::products, (features, own) -> {
                boolean unitG = unit && own.weightPrior().equals(WeightPrior.ZELLNER);
                return FamilyFit.of(glm, features, unitG ? own.withG(glm.count()) : own);
            });
        }
        boolean logged = job.encoding().logsTarget();
        if (!logged && noises.size() == 1 && noises.get(0).streams()) {
            CrossProducts products = noises.get(0).products(job, execution);
            return new Fitter(
                    products.rows(), Map.of(), 0, () -> products, (features, own) -> Fit.of(products, features, own));
        }
        Noise strictest = noises.stream().filter(Noise::isDense).findFirst().orElse(Noise.SCALAR);
        Dataset rows = counted(strictest.load(job, execution));
        return new Fitter(
                rows.size(),
                misleading(rows),
                logged ? Arrays.stream(rows.target()).average().orElse(0) : 0,
                () -> noises.get(0).unshaped(rows, rows.layout().featureColumns(), execution),
                (features, own) -> Fit.of(rows, features, own, execution));
    }

    /** Evidences compare only on the same rows, so a row of weight 0 leaves every hypothesis. */
    private Dataset counted(Dataset all) {
        Dataset rows = all;
        for (Noise noise : noises) {
            rows = noise.counted(rows);
        }
        return rows;
    }

    /** Counts the weights and the extra hyperparameters, for the parsimony prior. */
    private static int count(Solution solution) {
        long count = solution.columns().size()
                + (solution instanceof Fit fit
                        ? fit.noise().freeParameters() + fit.prior().extraParameters()
                        : ((FamilyFit) solution).extraParameters());
        return (int) Math.min(Integer.MAX_VALUE, count);
    }

    /** Gives each warning once, with the hypotheses that raised it unless all did. */
    private static List<String> warnings(Ranking<Hypothesis> ranking) {
        Map<String, List<String>> raisedBy = new LinkedHashMap<>();
        for (Ranked<Hypothesis> model : ranking.models()) {
            for (String warning : model.model().solution().warnings()) {
                raisedBy.computeIfAbsent(warning, key -> new ArrayList<>()).add(model.name());
            }
        }
        return raisedBy.entrySet().stream()
                .map(entry -> entry.getValue().size() == ranking.models().size()
                        ? entry.getKey()
                        : String.join(", ", entry.getValue()) + ": " + entry.getKey())
                .toList();
    }
}
