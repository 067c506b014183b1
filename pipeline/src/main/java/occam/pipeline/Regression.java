package occam.pipeline;

import java.util.List;
import occam.core.Execution;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.probability.Distribution;
import occam.core.stats.CrossProducts;
import occam.pipeline.model.Model;
import occam.pipeline.model.Provenance;

/** One fitted regression. The common questions are answered here, and all the others by {@link #fit}. */
public final class Regression implements Analysis {
    private static final String COMMAND = "fit";

    private final Fit fit;
    private final Summary summary;
    private final Model model;

    Regression(Fit fit, Summary summary, Model model) {
        this.fit = fit;
        this.summary = summary;
        this.model = model;
    }

    static Regression of(Problem problem, FitOptions options) {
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
        long started = System.nanoTime();
        Fit fit = Fit.of(statistics, options);
        return new Regression(
                fit,
                Summary.of(fit.rows(), fit.warnings(), started),
                Model.of(fit.layout(), fit.predictor(), Provenance.of(COMMAND, options.provenance(), fit.rows(), "")));
    }

    /** Returns the whole posterior, the hyperparameters and the parts of the evidence. */
    public Fit fit() {
        return fit;
    }

    /** Returns log p(y | A, B) at the fitted hyperparameters. */
    public double logEvidence() {
        return fit.logEvidence();
    }

    /** Returns the posterior of an encoded column's coefficient. A numeric feature's column has the feature's name. */
    public Distribution coefficient(String column) {
        return fit.coefficient(column);
    }

    /** Returns whether the search for the hyperparameters reached a maximum. */
    public boolean converged() {
        return fit.converged();
    }

    @Override
    public Summary summary() {
        return summary;
    }

    @Override
    public Model model() {
        return model;
    }
}
