package occam.pipeline;

import java.util.List;
import java.util.Optional;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.encoding.Encoding;
import occam.core.encoding.Names;
import occam.core.predict.Predictor;
import org.jspecify.annotations.Nullable;

/** A fitted model with the encoding of its table. It is immutable and safe to share between threads. */
public final class Model {
    private final Encoding encoding;
    private final Predictor predictor;
    private final Provenance provenance;
    private final List<String> selected;
    private final List<FeatureScore> scores;
    private final @Nullable Average average;

    /**
     * What there is to know about a predictor that averages several models.
     *
     * @param best the most probable of them
     * @param models how many there are
     * @param probability how much of the posterior probability they hold together
     */
    public record Average(Predictor best, int models, double probability) {}

    private Model(
            Encoding encoding,
            Predictor predictor,
            Provenance provenance,
            List<String> selected,
            List<FeatureScore> scores,
            @Nullable Average average) {
        this.encoding = encoding;
        this.predictor = predictor;
        this.provenance = provenance;
        this.selected = List.copyOf(selected);
        this.scores = List.copyOf(scores);
        this.average = average;
    }

    /** Returns a model whose selected features are those that the predictor uses. */
    public static Model of(Encoding encoding, Predictor predictor, Provenance provenance) {
        return new Model(encoding, predictor, provenance, encoding.termsOf(predictor.usedColumns()), List.of(), null);
    }

    /** Returns a model of rows that are already numbers, for an analysis that started from statistics. */
    public static Model of(Layout layout, Predictor predictor, Provenance provenance) {
        return of(Encoding.of(layout), predictor, provenance);
    }

    /** Returns a copy that knows its predictor to be an average, and selects the best model's features. */
    public Model withAverage(Average about) {
        return new Model(
                encoding, predictor, provenance, encoding.termsOf(about.best().usedColumns()), scores, about);
    }

    /** Returns a copy with a selection's scores, one for each feature, which {@link #keep} chooses by. */
    public Model withScores(List<FeatureScore> found) {
        return new Model(encoding, predictor, provenance, selected, found, average);
    }

    /** Returns a copy that transforms rows to these features. Its predictions stay the same. */
    public Model withSelected(List<String> features) {
        Names names = new Names("feature", encoding.layout().termNames());
        return new Model(encoding, predictor, provenance, List.copyOf(names.resolveAll(features)), scores, average);
    }

    /** Returns a copy that transforms rows to the features that the rule keeps. Its predictions stay the same. */
    public Model keep(Keep rule) {
        if (scores.isEmpty() && !rule.equals(Keep.BEST) && !encoding.features().isEmpty()) {
            throw new InvalidInputException(
                    "--keep %s needs inclusion probabilities, which a model from %s does not have. Use one from select.",
                    rule, provenance.command());
        }
        return scores.isEmpty() ? this : withSelected(rule.apply(scores));
    }

    /** Returns a copy that predicts with the best model alone, or this model if it is no average. */
    public Model best() {
        return average == null ? this : new Model(encoding, average.best(), provenance, selected, scores, null);
    }

    /** Returns how rows become numbers. */
    public Encoding encoding() {
        return encoding;
    }

    /** Returns the predictor of encoded rows. */
    public Predictor predictor() {
        return predictor;
    }

    /** Returns where the model came from. */
    public Provenance provenance() {
        return provenance;
    }

    /** Returns the features that transforming keeps. */
    public List<String> selected() {
        return selected;
    }

    /** Returns a selection's scores of the features; other analyses have none. */
    public List<FeatureScore> scores() {
        return scores;
    }

    /** Returns which models are averaged, if several may be. */
    public Optional<Average> average() {
        return Optional.ofNullable(average);
    }
}
