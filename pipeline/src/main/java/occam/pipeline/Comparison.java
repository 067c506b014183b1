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
 *
 * @param ranking the posterior over the hypotheses, which gives odds between any two and pools any quantity
 * @param options those that were asked for
 * @param summary what was read, the warnings and the times
 * @param model it pools the forecasts of the top hypotheses and keeps the best one's features
 */
public record Comparison(Ranking<Hypothesis> ranking, CompareOptions options, Summary summary, Model model)
        implements Analysis {
    /** A predictor needs no more hypotheses once they hold this much probability. */
    private static final double ENOUGH = 0.999;

    /** Takes the options that the model records. */
    static Comparison of(
            Ranking<Hypothesis> ranking,
            CompareOptions options,
            Summary summary,
            Intake intake,
            CompareOptions recorded) {
        List<Ranked<Hypothesis>> models = pooled(ranking);
        List<Predictor> stored = new ArrayList<>();
        double held = 0;
        while (stored.size() < models.size() && held < ENOUGH) {
            Ranked<Hypothesis> next = models.get(stored.size());
            held += next.probability();
            stored.add(next.model().solution().predictor());
        }
        Vector weights = Vector.tabulate(stored.size(), i -> models.get(i).probability());
        Model average = intake.model("compare", recorded.provenance(), FamilyPredictor.pooling(weights, stored))
                .withAverage(new Model.Average(stored.get(0), stored.size(), Math.min(1, held)));
        return new Comparison(
                ranking,
                options,
                summary,
                Regression.related(average, ranking.best().model().solution()));
    }

    /** Coefficients and forecasts are pooled over the hypotheses on the best one's scale. */
    private static List<Ranked<Hypothesis>> pooled(Ranking<Hypothesis> ranking) {
        String scale = ranking.best().model().target();
        return ranking.models().stream()
                .filter(other -> other.model().target().equals(scale))
                .toList();
    }

    private Mixture pool(Function<Solution, Distribution> quantity) {
        List<Ranked<Hypothesis>> pooled = pooled(ranking);
        return Mixture.of(
                Vector.tabulate(pooled.size(), i -> pooled.get(i).probability()),
                pooled.stream()
                        .map(each -> quantity.apply(each.model().solution()))
                        .toList());
    }

    /** Returns the hypotheses, the most probable first. */
    public List<Ranked<Hypothesis>> models() {
        return ranking.models();
    }

    /** Returns the most probable hypothesis. */
    public Ranked<Hypothesis> best() {
        return ranking.best();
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
}
