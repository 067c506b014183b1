package occam.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.compare.Ranked;
import occam.core.compare.Ranking;
import occam.core.data.Layout;
import occam.core.family.FamilyPredictor;
import occam.core.fit.Solution;
import occam.core.linalg.Vector;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.Mixture;
import occam.pipeline.model.Model;

/**
 * Hypotheses ranked and pooled. They are ranked by {@code Fit.score()}, the log evidence less a charge for extra
 * hyperparameters, so that is what {@link Ranked#logEvidence} and the Bayes factors hold.
 */
public final class Comparison implements Analysis {
    /** A predictor needs no more hypotheses once they hold this much probability. */
    private static final double ENOUGH = 0.999;

    private final Ranking<Hypothesis> ranking;
    private final CompareOptions options;
    private final Summary summary;
    private final Model model;

    Comparison(Ranking<Hypothesis> ranking, CompareOptions options, Summary summary, Model best) {
        this.ranking = ranking;
        this.options = options;
        this.summary = summary;
        Solution first = ranking.best().model().solution();
        this.model = averaged(pooled(), best).withRelations(first.products(), Regression.related(first));
    }

    /** Coefficients and forecasts are pooled over the hypotheses on the best one's scale. */
    private List<Ranked<Hypothesis>> pooled() {
        return ranking.models().stream()
                .filter(other ->
                        other.model().target().equals(ranking.best().model().target()))
                .toList();
    }

    private Mixture pool(Function<Solution, Distribution> quantity) {
        List<Ranked<Hypothesis>> pooled = pooled();
        return Mixture.of(
                Vector.tabulate(pooled.size(), i -> pooled.get(i).probability()),
                pooled.stream()
                        .map(each -> quantity.apply(each.model().solution()))
                        .toList());
    }

    private static Model averaged(List<Ranked<Hypothesis>> models, Model best) {
        List<Predictor> stored = new ArrayList<>();
        double held = 0;
        while (stored.size() < models.size() && held < ENOUGH) {
            Ranked<Hypothesis> next = models.get(stored.size());
            held += next.probability();
            stored.add(next.model().solution().predictor());
        }
        Vector weights = Vector.tabulate(stored.size(), i -> models.get(i).probability());
        return Model.of(best.encoding(), FamilyPredictor.pooling(weights, stored), best.provenance())
                .withAverage(new Model.Average(best.predictor(), stored.size(), Math.min(1, held)));
    }

    /** Returns the posterior over the hypotheses, which gives odds between any two and pools any quantity. */
    public Ranking<Hypothesis> ranking() {
        return ranking;
    }

    /** Returns the hypotheses, the most probable first. */
    public List<Ranked<Hypothesis>> models() {
        return ranking.models();
    }

    /** Returns the most probable hypothesis. */
    public Ranked<Hypothesis> best() {
        return ranking.best();
    }

    /** Returns the options that were asked for. */
    public CompareOptions options() {
        return options;
    }

    /** Returns the names of the features and their columns. */
    public Layout layout() {
        return best().model().solution().layout();
    }

    /** Returns a column's coefficient pooled over the hypotheses. It is 0 in those that leave the column out. */
    public Mixture coefficient(int column) {
        return pool(fit -> fit.coefficient(column));
    }

    /** Returns the named column's pooled coefficient. */
    public Mixture coefficient(String column) {
        return coefficient(layout().column(column));
    }

    /** Returns the pooled intercept. */
    public Mixture intercept() {
        return intercepts().get(0);
    }

    /** Returns the {@link #intercept}, or a multinomial's one for each class after the first. */
    public List<Mixture> intercepts() {
        return IntStream.range(0, best().model().solution().intercepts().size())
                .mapToObj(c -> pool(fit -> fit.intercepts().get(c)))
                .toList();
    }

    @Override
    public Summary summary() {
        return summary;
    }

    /** Returns the model, which pools the forecasts of the top hypotheses and keeps the best one's features. */
    @Override
    public Model model() {
        return model;
    }
}
