package occam.pipeline;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.encoding.Levels;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.fit.Solution;
import occam.core.fit.WeightPrior;
import occam.core.glm.FamilyFit;
import occam.core.glm.Glm;
import occam.core.predict.LinearPredictor;
import occam.core.probability.Distribution;
import occam.core.stats.CrossProducts;
import occam.pipeline.model.Model;
import occam.selection.RunPlan;
import occam.selection.SelectOptions;
import org.jspecify.annotations.Nullable;

/** One fitted regression. The common questions are answered here, and all the others by {@link #fit}. */
public final class Regression implements Analysis {

    private final @Nullable Solution fit;
    private final @Nullable MixedRegression mixed;
    private final Summary summary;
    private final Model model;

    Regression(@Nullable Solution fit, @Nullable MixedRegression mixed, Summary summary, Model model) {
        this.fit = fit;
        this.mixed = mixed;
        this.summary = summary;
        this.model = model;
    }

    /** Takes the options that the model records, and the warnings about the rows. */
    static Regression of(Solution fit, Intake intake, FitOptions options, List<String> notes) {
        Summary summary = intake.summary(fit.rows(), List.of(), List.of(notes, fit.warnings()));
        Model model = intake.model("fit", options.provenance(), fit.predictor());
        return new Regression(fit, null, summary, related(model, fit));
    }

    /** Returns the model with the relations among the feature columns that a fit has. */
    static Model related(Model model, Solution fit) {
        Set<Integer> columns =
                fit instanceof Fit ? Set.copyOf(fit.columns()) : fit.predictor().usedColumns();
        return model.withRelations(fit.products(), columns);
    }

    static Regression of(FamilyTarget target, Problem problem, FitOptions options) {
        target.requireSuitable(options.weightPrior());
        Optional<SelectOptions> selecting = MixedRegression.selecting(options);
        if (selecting.isPresent()) {
            RunPlan plan = RunPlan.of(selecting.get(), problem.execution());
            return new Reading(problem, plan, false, List.of()).selected().mixed(options);
        }
        options.fixed().requireApplicable(options.weightPrior(), options.noise());
        Job job = target.job(problem, List.of(options.noise()), options.always(), Levels.POOLED, options.intercept());
        if (target.isGaussian()) {
            return of(Fit.of(job, options, problem.execution()), job.intake(), options, List.of());
        }
        Glm glm = target.read(job, options.noise());
        FamilyFit fit = FamilyFit.of(glm, job.layout().termNames(), options);
        List<String> notes =
                Stream.concat(target.notes().stream(), glm.notes().stream()).toList();
        return of(fit, job.intake(), options.withFamily(target.family()), notes);
    }

    static Regression of(CrossProducts statistics, FitOptions options) {
        List<String> notes = FamilyTarget.lineOfFlags(statistics, options);
        Optional<SelectOptions> selecting = MixedRegression.selecting(options);
        if (selecting.isPresent()) {
            return Occam.select(statistics, selecting.get(), Execution.SERIAL).mixed(options);
        }
        long started = System.nanoTime();
        Fit fit = Fit.of(statistics, options);
        return of(fit, Intake.ofSums(fit.layout(), fit.rows(), started), options, notes);
    }

    /** Returns the whole posterior, the hyperparameters and the parts of the evidence, unless it is {@link #mixed} or a {@link #familyFit}. */
    public Fit fit() {
        if (fit instanceof Fit gaussian) {
            return gaussian;
        }
        throw new IllegalStateException(
                fit == null
                        ? "The mixed weight prior averages many fits. Ask for mixed()."
                        : "The target is " + family() + ". Ask for familyFit(), or fit withFamily(Family.GAUSSIAN).");
    }

    /** Returns the same for a yes/no, class or count target. */
    public Optional<FamilyFit> familyFit() {
        return fit instanceof FamilyFit family ? Optional.of(family) : Optional.empty();
    }

    /** Returns the same under {@link WeightPrior#MIXED}. */
    public Optional<MixedRegression> mixed() {
        return Optional.ofNullable(mixed);
    }

    /** Returns the posterior of the weights. */
    public LinearPredictor weights() {
        return mixed == null ? fit().weights() : mixed.fit().posterior();
    }

    /** Returns log p(y | A, B) at the fitted hyperparameters. */
    public double logEvidence() {
        return mixed == null ? Objects.requireNonNull(fit).logEvidence() : mixed.logEvidence();
    }

    /** Returns the posterior of an encoded column's coefficient. A numeric feature's column has the feature's name. */
    public Distribution coefficient(String column) {
        int index = (fit == null ? encoding().layout() : fit.layout()).column(column);
        return fit == null ? weights().coefficient(index) : fit.coefficient(index);
    }

    /** Returns whether the search for the hyperparameters reached a maximum. */
    public boolean converged() {
        return fit == null || fit.converged();
    }

    @Override
    public Noise dependence() {
        return (fit == null ? Objects.requireNonNull(mixed).options() : fit.options())
                .noise()
                .forms();
    }

    @Override
    public Summary summary() {
        return summary;
    }

    @Override
    public Model model() {
        return model;
    }

    /** Returns a copy with one more warning, the first. */
    Regression warning(String text) {
        return new Regression(fit, mixed, summary.after(List.of(text), 0), model);
    }
}
