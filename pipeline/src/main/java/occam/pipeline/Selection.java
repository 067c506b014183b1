package occam.pipeline;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.encoding.Encoding;
import occam.core.encoding.Names;
import occam.core.fit.FittedNoise;
import occam.core.linalg.Vector;
import occam.core.predict.Predictor;
import occam.core.stats.CrossProducts;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import occam.pipeline.model.Provenance;
import occam.selection.Forecaster;
import occam.selection.GPrior;
import occam.selection.ModelAverage;
import occam.selection.ModelPrior;
import occam.selection.NoiseSearch;
import occam.selection.RankedModel;
import occam.selection.SelectOptions;
import occam.selection.ShardRunner;
import occam.selection.Substitutes;
import org.jspecify.annotations.Nullable;

/** Which features matter. The common questions are answered here, and all the others by {@link #average}. */
public final class Selection implements Analysis {
    private static final String COMMAND = "select";

    private final ModelAverage average;
    private final Summary summary;
    private final Model best;
    private final NoiseSearch search;
    private final Keep rule;
    private final @Nullable Sensitivity sensitivity;
    private @Nullable Model model;

    Selection(NoiseSearch search, Summary summary, Model best) {
        this(search, summary, best, Keep.BEST, null);
    }

    private Selection(NoiseSearch search, Summary summary, Model best, Keep rule, @Nullable Sensitivity sensitivity) {
        this.rule = rule;
        this.sensitivity = sensitivity;
        this.average = search.average();
        this.summary = summary;
        this.best = best;
        this.search = search;
    }

    /** Returns the best model's features. */
    public List<String> selected() {
        return average.best().features();
    }

    /** Returns each feature's posterior probability of being in the model, in the table's order. */
    public Map<String, Double> inclusion() {
        return average.inclusion();
    }

    /** Returns the most probable models, best first. */
    public List<RankedModel> topModels() {
        return average.topModels();
    }

    /** Returns the whole posterior over subsets. */
    public ModelAverage average() {
        return average;
    }

    /** Returns the noise precision as it was fitted on the best model, unless the noise is scalar. */
    public Optional<FittedNoise> noise() {
        return search.noise();
    }

    /** Returns a copy whose {@link #model} keeps the features that the rule chooses. */
    public Selection keep(Keep choice) {
        return new Selection(search, summary, best, choice, sensitivity);
    }

    /** Runs the search again under the usual choices of g and model prior, and returns a copy with the outcome. */
    public Selection withSensitivity() {
        return withSensitivity(Sensitivity.USUAL_G, Sensitivity.usualModelPriors(average));
    }

    /** Runs the search again for each pair of a g and a model prior, and returns a copy with the outcome. */
    public Selection withSensitivity(List<GPrior> gs, List<ModelPrior> modelPriors) {
        SelectOptions own = average.options();
        Sensitivity grid = Sensitivity.over(
                gs, modelPriors, own, options -> options.equals(own) ? average : search.again(options));
        return new Selection(search, summary, best, rule, grid);
    }

    /** Returns how inclusion moves with the priors, if {@link #withSensitivity} was asked for. */
    public Optional<Sensitivity> sensitivity() {
        return Optional.ofNullable(sensitivity);
    }

    /** Returns whether the rule of {@link #keep} keeps as many of a set as are needed, which a tight one may not. */
    public boolean keepsEnoughOf(Substitutes set) {
        return rule.equals(Keep.BEST)
                || set.features().stream().filter(model().selected()::contains).count() >= set.needed();
    }

    @Override
    public Encoding encoding() {
        return best.encoding();
    }

    @Override
    public Summary summary() {
        return summary;
    }

    /** Returns the model, which predicts with a few large effects over many small ones and keeps the best subset's features. */
    @Override
    public synchronized Model model() {
        if (model == null) {
            model = forecast()
                    .orElseGet(this::averageOfModels)
                    .withScores(FeatureScores.of(average, best.encoding()))
                    .keep(rule);
        }
        return model;
    }

    private Optional<Model> forecast() {
        if (!Forecaster.suits(average.options())) {
            return Optional.empty();
        }
        return new Forecaster(average.products(), average.products(), OptionalDouble.empty())
                .fit(average.options(), selected(), Execution.SERIAL)
                .map(weights -> noise().map(shape -> shape.predictor(Vector.of(1), List.of(weights)))
                        .orElse(weights))
                .map(predictor -> withBest(predictor, 0, 1));
    }

    private Model averageOfModels() {
        List<RankedModel> stored = average.storedModels();
        return withBest(
                search.predictor(),
                stored.size(),
                Math.min(
                        1, stored.stream().mapToDouble(RankedModel::probability).sum()));
    }

    private Model withBest(Predictor predictor, int models, double probability) {
        return Model.of(best.encoding(), predictor, best.provenance())
                .withAverage(new Model.Average(best.predictor(), models, probability));
    }

    static Selection run(Problem problem, SelectOptions options) {
        Job job = Job.under(problem, List.of(options.noise()), forced(options), options.intercept());
        NoiseSearch search = NoiseSearch.run(job, options, problem.execution());
        Model best = job.model(COMMAND, options.provenance(), search.bestPredictor());
        return new Selection(search, job.summary(search.average().rows(), search.warnings()), best);
    }

    static Selection run(CrossProducts statistics, SelectOptions options, Execution execution, ShardRunner runner) {
        long started = System.nanoTime();
        NoiseSearch search = NoiseSearch.run(statistics, options, execution, runner);
        Model best = Model.of(
                statistics.layout(),
                search.bestPredictor(),
                Provenance.of(COMMAND, options.provenance(), statistics.rows(), ""));
        Summary summary = Summary.of(statistics.rows(), search.warnings(), started);
        return new Selection(search, summary, best);
    }

    /** Returns the forced features, with the groups that they bring. */
    static List<String> forced(SelectOptions options) {
        Names always = new Names("feature", options.always());
        return Stream.concat(Stream.of(options.always()), options.groups().stream())
                .filter(group ->
                        group.stream().anyMatch(name -> always.find(name).isPresent()))
                .flatMap(List::stream)
                .toList();
    }
}
