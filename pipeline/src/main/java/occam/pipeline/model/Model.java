package occam.pipeline.model;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Layout;
import occam.core.encoding.Encoding;
import occam.core.encoding.Extents;
import occam.core.encoding.Names;
import occam.core.encoding.feature.NumericFeature;
import occam.core.family.ClassForecast;
import occam.core.family.CountForecast;
import occam.core.family.FamilyPredictor;
import occam.core.family.Response;
import occam.core.predict.ErrorLaw;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.stats.CrossProducts;
import occam.core.table.Table;
import occam.pipeline.format.AtomicFile;
import org.jspecify.annotations.Nullable;

/**
 * A fitted model with the encoding of its table. It is immutable and safe to share between threads. Java serialization
 * and Kryo carry it as the text that {@link #save} writes.
 */
public final class Model implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int MOST_NAMED = 10;

    private final ModelParcel parcel;
    private final boolean strict;
    private final IntervalOf interval;
    private transient volatile @Nullable RowScorer scorer;
    private transient volatile @Nullable Transformer transformer;

    /**
     * What there is to know about a predictor that averages several models.
     *
     * @param best the most probable of them
     * @param models how many there are, or 0 for the default forecast of {@code select}, which stores only their mean
     * @param probability how much of the posterior probability they hold together
     */
    public record Average(
            Predictor best, int models, @Saved.Share double probability) {}

    /** All that is saved. */
    record Parts(
            Encoding encoding,
            Predictor predictor,
            Provenance provenance,
            List<String> selected,
            List<FeatureScore> scores,
            @Nullable Average average,
            Range range,
            @Nullable ErrorLaw errors) {
        Parts {
            selected = List.copyOf(selected);
            scores = List.copyOf(scores);
        }
    }

    private Model(ModelParcel parcel, boolean strict, IntervalOf interval) {
        this.parcel = parcel;
        this.strict = strict;
        this.interval = interval;
    }

    @SuppressWarnings("unused") // Kryo calls it, and then sets the fields
    private Model() {
        this(new ModelParcel(), false, IntervalOf.ROW);
    }

    Parts parts() {
        return parcel.parts();
    }

    private Model with(Parts changed) {
        return new Model(new ModelParcel(changed), strict, interval);
    }

    private Model with(
            Predictor predictor, List<String> selected, List<FeatureScore> scores, @Nullable Average average) {
        ErrorLaw errors = predictor.equals(predictor()) ? parts().errors() : null;
        return with(new Parts(encoding(), predictor, provenance(), selected, scores, average, range(), errors));
    }

    private Model with(Encoding encoding, Range range, @Nullable ErrorLaw errors) {
        return with(
                new Parts(encoding, predictor(), provenance(), selected(), scores(), parts().average(), range, errors));
    }

    static Model of(Parts parts) {
        return new Model(new ModelParcel(parts), false, IntervalOf.ROW);
    }

    /** Returns a model whose selected features are those that the predictor uses. */
    public static Model of(Encoding encoding, Predictor predictor, Provenance provenance) {
        List<String> used = encoding.termsOf(predictor.usedColumns());
        return of(new Parts(encoding, predictor, provenance, used, List.of(), null, Range.ANY, null));
    }

    /** Returns a model of rows that are already numbers, for an analysis that started from statistics. */
    public static Model of(Layout layout, Predictor predictor, Provenance provenance) {
        return of(Encoding.of(layout), predictor, provenance);
    }

    /** Reads a model that {@link #save} wrote, in this release or an earlier one. */
    public static Model load(Path file) {
        return ModelFile.read(file);
    }

    /** Returns whether a file is a saved model, of any release and even if it is damaged further on. */
    public static boolean isSaved(Path file) {
        return ModelFile.isModel(file);
    }

    /** Reads the text that {@link #toJson} gave. */
    public static Model fromJson(String json) {
        return ModelFile.read(json);
    }

    /**
     * Writes the model as one JSON file, whole or not at all.
     *
     * @throws InvalidInputException if that would replace anything but a saved model or an empty file
     */
    public void save(Path file) {
        if (AtomicFile.holdsOther(file, Model::isSaved)) {
            throw new InvalidInputException(
                    "Saving would replace \"%s\", which is not a saved model. Choose another name, or delete it first.",
                    file);
        }
        AtomicFile.write(file, toJson());
    }

    /** Returns the text that {@link #save} writes. */
    public String toJson() {
        return ModelFile.write(this);
    }

    /**
     * Returns the forecast for one value of each of {@link #inputs}, which one for each role may follow. NaN is a
     * missing value, and a category is given by its numeric code.
     *
     * @throws InvalidInputException if the row cannot be scored
     */
    public Distribution predict(double[] row) {
        return forecast(row).distribution();
    }

    /**
     * Returns the forecast for a row given by column name, in any letter case. A value may be a number, a string, a
     * boolean, an enum, a {@code LocalDate} or, if it is missing, null.
     *
     * @throws InvalidInputException if the row cannot be scored
     */
    public Distribution predict(Map<String, ?> row) {
        return forecast(row).distribution();
    }

    /**
     * Returns a forecast for each of the rows, which are given as to {@link #predict(double[])}. Under AR(1) noise they
     * continue the series one after another.
     */
    public List<Distribution> predict(double[][] rows) {
        return IntStream.range(0, rows.length)
                .mapToObj(row -> scorer().forecast(rows[row], row).distribution())
                .toList();
    }

    /** Returns a forecast for each row of the table, in order; it is empty for a row that cannot be scored. */
    public List<Optional<Distribution>> predict(Table table) {
        return forecast(table).stream()
                .map(row -> row.map(Forecast::distribution))
                .toList();
    }

    /** Returns the mean of {@link #predict(double[])}. For a line and a complete row of numbers it makes no garbage. */
    public double mean(double[] row) {
        double mean = scorer().quickMean.of(row);
        return Double.isNaN(mean) ? predict(row).mean() : range().nearest(mean);
    }

    /** Returns the mean of {@link #predict(Map)}. For a line, and numbers and labels as training spelled them, it makes no garbage. */
    public double mean(Map<String, ?> row) {
        double mean = scorer().quickMean.of(row);
        return Double.isNaN(mean) ? predict(row).mean() : range().nearest(mean);
    }

    /** Returns each column's part of the forecast for a row, which is given as to {@link #predict(Map)}. */
    public Breakdown explain(Map<String, ?> row) {
        return explained(scorer().reader.read(row, 0), Optional.empty());
    }

    /** Returns each column's part of the forecast for a row, which is given as to {@link #predict(double[])}. */
    public Breakdown explain(double[] row) {
        return explained(scorer().reader.read(row, 0), Optional.empty());
    }

    /** Returns each column's part of the log odds of one of several classes against the first. */
    public Breakdown explain(Map<String, ?> row, String label) {
        return explained(scorer().reader.read(row, 0), Optional.of(label));
    }

    /** Returns what {@link #explain(Map, String)} does, for a row that is given as to {@link #predict(double[])}. */
    public Breakdown explain(double[] row, String label) {
        return explained(scorer().reader.read(row, 0), Optional.of(label));
    }

    private Breakdown explained(EncodedRows one, Optional<String> label) {
        Explainer explainer = new Explainer(this);
        int output = explainer.outputOf(label);
        return explainer.explain(scorer().only(one), output);
    }

    /** Predicts as {@link #predict(double[])} does, and says what is doubtful in the row. */
    public Forecast forecast(double[] row) {
        return scorer().forecast(row, 0);
    }

    /** Predicts as {@link #predict(Map)} does, and says what is doubtful in the row. */
    public Forecast forecast(Map<String, ?> row) {
        return scorer().only(scorer().reader.read(row, 0)).forecast();
    }

    /** Predicts as {@link #predict(Table)} does, and says what is doubtful in each row. */
    public List<Optional<Forecast>> forecast(Table table) {
        List<Optional<Forecast>> forecasts = new ArrayList<>();
        RowScorer own = scorer();
        Function<EncodedRows, List<Optional<Forecast>>> scoring = rows -> IntStream.range(0, rows.size())
                .mapToObj(row -> own.score(rows, row, strict).map(RowScorer.Scored::forecast))
                .toList();
        own.reader.scan(table, List.of(), Execution.SERIAL, scoring, forecasts::addAll);
        return Collections.unmodifiableList(forecasts);
    }

    /**
     * Returns a copy that refuses to guess: a level unseen in training, a missing cell of a kind that training did not fill in, or a table's row that cannot be scored, is an
     * {@link InvalidInputException}, in its {@link #transformer} too. Saving does not keep this mode.
     */
    public Model strict() {
        return new Model(parcel, true, interval);
    }

    /** Returns a copy whose forecasts describe one row, as by default, or the mean of such rows. Saving does not keep this. */
    public Model withInterval(IntervalOf what) {
        return new Model(parcel, strict, what);
    }

    /**
     * Returns the distribution of Σ weight × coefficient over encoded columns, pooled over the models, such as the
     * difference of two effects. It is on the scale of the regression, so with a logged target on that of the logarithm.
     */
    public Distribution combination(Map<String, Double> weights) {
        return combination(0, weights);
    }

    /** Returns the {@link #combination(Map)} with so many times the intercept added. */
    public Distribution combination(double intercept, Map<String, Double> weights) {
        Layout layout = encoding().layout();
        double[] x = new double[layout.width()];
        weights.forEach((name, weight) -> x[layout.column(name)] += weight);
        if (!Double.isFinite(intercept + Arrays.stream(x).sum())) {
            throw new InvalidInputException("The weights of a combination must be finite numbers.");
        }
        return Lines.combination(predictor(), intercept, NewRow.of(x), false);
    }

    /** Returns whether this model is {@link #strict}. */
    public boolean isStrict() {
        return strict;
    }

    /** Returns what turns new rows into the selected features. */
    public Transformer transformer() {
        Transformer made = transformer;
        if (made == null) {
            made = new Transformer(encoding(), provenance(), selected(), strict);
            transformer = made;
        }
        return made;
    }

    /** Returns the training table's feature columns, in the order that an array gives them. */
    public List<String> inputs() {
        return encoding().inputs();
    }

    /** Returns the columns that a table or a named row must have to be predicted. */
    public List<String> requiredInputs() {
        return scorer().reader.required;
    }

    /** Returns a copy that knows its predictor to be an average, and selects the best model's features. */
    public Model withAverage(Average about) {
        return with(predictor(), encoding().termsOf(about.best().usedColumns()), scores(), about);
    }

    /** Returns a copy with a selection's scores, one for each feature, which {@link #keep} chooses by. */
    public Model withScores(List<FeatureScore> found) {
        return with(predictor(), selected(), found, parts().average());
    }

    /** Returns a copy that guesses a missing number from the others, as these columns went together in the training sums. */
    public Model withRelations(CrossProducts products, Set<Integer> columns) {
        Extents extents = encoding().extents();
        if (!extents.known()) {
            return this;
        }
        Encoding related = encoding().withExtents(extents.with(Relations.of(this, products, columns)));
        return with(related, range(), parts().errors());
    }

    /** Returns a copy whose forecasts stay in a range, and have these errors if any are given. */
    public Model withForecasts(Range range, Optional<ErrorLaw> errors) {
        return with(encoding(), range, errors.orElse(null));
    }

    /** Returns the range that its forecasts stay in. */
    public Range range() {
        return parts().range();
    }

    /** Returns a copy that transforms rows to these features. Its predictions stay the same. */
    public Model withSelected(List<String> features) {
        Names names = new Names("feature", encoding().layout().termNames());
        return with(predictor(), List.copyOf(names.resolveAll(features)), scores(), parts().average());
    }

    /** Returns a copy that transforms rows to the features that the rule keeps. Its predictions stay the same. */
    public Model keep(Keep rule) {
        List<FeatureScore> scores = scores();
        if (scores.isEmpty()
                && !rule.equals(Keep.BEST)
                && !encoding().features().isEmpty()) {
            throw new InvalidInputException(
                    "--keep %s needs inclusion probabilities, which a model from %s does not have. Use one from select.",
                    rule, provenance().command());
        }
        return scores.isEmpty() ? this : withSelected(rule.apply(scores));
    }

    /** Returns a copy that predicts with the best model alone, or this model if it is no average. */
    public Model best() {
        return average()
                .map(about -> with(about.best(), selected(), scores(), null))
                .orElse(this);
    }

    /** Returns the target's family and labels, unless it is Gaussian. Forecasts are then a {@link ClassForecast} or a {@link CountForecast}. */
    public Optional<Response> response() {
        return predictor() instanceof FamilyPredictor family ? Optional.of(family.response()) : Optional.empty();
    }

    /** Returns how rows become numbers. */
    public Encoding encoding() {
        return parts().encoding();
    }

    /** Returns the predictor of encoded rows. If the encoding logs the target, it forecasts the logarithm. */
    public Predictor predictor() {
        return parts().predictor();
    }

    /** Returns where the model came from. */
    public Provenance provenance() {
        return parts().provenance();
    }

    /** Returns the features that transforming keeps. */
    public List<String> selected() {
        return parts().selected();
    }

    /** Returns a selection's scores of the features; other analyses have none. */
    public List<FeatureScore> scores() {
        return parts().scores();
    }

    /** Returns which models are averaged, if several may be. */
    public Optional<Average> average() {
        return Optional.ofNullable(parts().average());
    }

    RowScorer scorer() {
        RowScorer made = scorer;
        if (made == null) {
            made = new RowScorer(parts(), strict, interval);
            scorer = made;
        }
        return made;
    }

    /** Returns one line, such as {@code Model of log(price) ~ log(carat) + cut (select, 442 rows, average of 12 models)}. */
    @Override
    public String toString() {
        Layout layout = encoding().layout();
        List<String> names = new ArrayList<>();
        selected().stream()
                .limit(MOST_NAMED)
                .map(name -> encoding().features().get(layout.term(name)))
                .forEach(feature ->
                        names.add(feature instanceof NumericFeature number ? number.column() : feature.name()));
        if (selected().size() > MOST_NAMED) {
            names.add(selected().size() - MOST_NAMED + " more");
        }
        return String.format(
                Locale.ROOT,
                "Model of %s ~ %s (%s, %,d rows%s)",
                layout.target(),
                names.isEmpty() ? "1" : String.join(" + ", names),
                provenance().command(),
                provenance().rows(),
                average()
                        .filter(about -> about.models() > 1)
                        .map(about -> ", average of " + about.models() + " models")
                        .orElse(""));
    }
}
