package occam.pipeline;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.Execution;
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
import occam.pipeline.model.Provenance;
import occam.selection.RunPlan;
import occam.selection.SelectOptions;
import org.jspecify.annotations.Nullable;

/** One fitted regression. The common questions are answered here, and all the others by {@link #fit}. */
public final class Regression implements Analysis {
    private static final String COMMAND = "fit";

    private final @Nullable Solution fit;
    private final @Nullable MixedRegression mixed;
    private final Summary summary;
    private final Model model;

    Regression(Solution fit, Summary summary, Model model) {
        this(fit, null, summary, model.withRelations(fit.products(), related(fit)));
    }

    /** Returns the feature columns that a fit has. */
    static Set<Integer> related(Solution fit) {
        return fit instanceof Fit ? Set.copyOf(fit.columns()) : fit.predictor().usedColumns();
    }

    Regression(MixedRegression mixed, Summary summary, Model model) {
        this(null, mixed, summary, model);
    }

    private Regression(@Nullable Solution fit, @Nullable MixedRegression mixed, Summary summary, Model model) {
        this.fit = fit;
        this.mixed = mixed;
        this.summary = summary;
        this.model = model;
    }

    static Regression of(FamilyTarget target, Problem problem, FitOptions options) {
        target.requireSuitable(options.weightPrior());
        options.fixed().requireApplicable(options.weightPrior(), options.noise());
        Job job = target.job(problem, options.always());
        Glm glm = target.read(job);
        FamilyFit fit = FamilyFit.of(glm, job.layout().termNames(), options);
        return new Regression(
                fit,
                job.summary(
                        fit.rows(),
                        Stream.of(target.notes(), glm.notes(), fit.warnings())
                                .flatMap(List::stream)
                                .toList()),
                job.model(COMMAND, options.withFamily(target.family()).provenance(), fit.predictor()));
    }

    static Regression of(Problem problem, FitOptions options) {
        Optional<SelectOptions> selecting = MixedRegression.selecting(options);
        if (selecting.isPresent()) {
            return new Reading(problem, selecting.get(), false)
                    .selected(RunPlan.of(selecting.get(), problem.execution()))
                    .mixed(options);
        }
        options.fixed().requireApplicable(options.weightPrior(), options.noise());
        Execution execution = problem.execution();
        Job job = Job.under(problem, List.of(options.noise()), options.always(), options.intercept());
        Fit fit = Fit.of(job, options, execution);
        return new Regression(
                fit,
                job.summary(fit.rows(), fit.warnings()),
                job.model(COMMAND, options.provenance(), fit.predictor()));
    }

    static Regression of(CrossProducts statistics, FitOptions options) {
        Optional<String> line = FamilyTarget.lineOfFlags(statistics, options);
        Optional<SelectOptions> selecting = MixedRegression.selecting(options);
        if (selecting.isPresent()) {
            return Occam.select(statistics, selecting.get(), Execution.SERIAL).mixed(options);
        }
        long started = System.nanoTime();
        Fit fit = Fit.of(statistics, options);
        return new Regression(
                fit,
                Summary.of(
                        fit.rows(),
                        Stream.concat(line.stream(), fit.warnings().stream()).toList(),
                        started),
                Model.of(fit.layout(), fit.predictor(), Provenance.of(COMMAND, options.provenance(), fit.rows(), "")));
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
