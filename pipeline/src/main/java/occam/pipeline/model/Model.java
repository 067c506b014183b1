package occam.pipeline.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Layout;
import occam.core.encoding.Encoding;
import occam.core.encoding.Names;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.table.Table;
import occam.pipeline.format.AtomicFile;
import org.jspecify.annotations.Nullable;

/** A fitted model with the encoding of its table. It is immutable and safe to share between threads. */
public final class Model {
    private final Encoding encoding;
    private final Predictor predictor;
    private final Provenance provenance;
    private final List<String> selected;
    private final List<FeatureScore> scores;
    private final @Nullable Average average;
    private final boolean strict;
    private volatile @Nullable RowReader reader;
    private volatile @Nullable Transformer transformer;

    /**
     * What there is to know about a predictor that averages several models.
     *
     * @param best the most probable of them
     * @param models how many there are
     * @param probability how much of the posterior probability they hold together
     */
    public record Average(
            Predictor best, int models, @Saved.Share double probability) {}

    private Model(
            Encoding encoding,
            Predictor predictor,
            Provenance provenance,
            List<String> selected,
            List<FeatureScore> scores,
            @Nullable Average average,
            boolean strict) {
        this.encoding = encoding;
        this.predictor = predictor;
        this.provenance = provenance;
        this.selected = List.copyOf(selected);
        this.scores = List.copyOf(scores);
        this.average = average;
        this.strict = strict;
    }

    /** Returns a model whose selected features are those that the predictor uses. */
    public static Model of(Encoding encoding, Predictor predictor, Provenance provenance) {
        return new Model(
                encoding, predictor, provenance, encoding.termsOf(predictor.usedColumns()), List.of(), null, false);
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

    /** Writes the model as one JSON file, whole or not at all. */
    public void save(Path file) {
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
                .mapToObj(row -> forecast(rows[row], row).distribution())
                .toList();
    }

    /** Returns a forecast for each row of the table, in order; it is empty for a row that cannot be scored. */
    public List<Optional<Distribution>> predict(Table table) {
        return forecast(table).stream()
                .map(row -> row.map(Forecast::distribution))
                .toList();
    }

    /** Predicts as {@link #predict(double[])} does, and says which levels were unseen. */
    public Forecast forecast(double[] row) {
        return forecast(row, 0);
    }

    /** Predicts as {@link #predict(Map)} does, and says which levels were unseen. */
    public Forecast forecast(Map<String, ?> row) {
        return forecast(reader().read(row, 0));
    }

    /** Predicts as {@link #predict(Table)} does, and says which levels were unseen in each row. */
    public List<Optional<Forecast>> forecast(Table table) {
        List<Optional<Forecast>> forecasts = new ArrayList<>();
        reader().scan(
                        table,
                        List.of(),
                        Execution.SERIAL,
                        rows -> IntStream.range(0, rows.size())
                                .mapToObj(row -> rows.predict(predictor, row, strict))
                                .toList(),
                        forecasts::addAll);
        return Collections.unmodifiableList(forecasts);
    }

    private Forecast forecast(double[] row, int position) {
        return reader().isEncoded(row)
                ? new Forecast(predictor.predict(new NewRow(row, new double[0], position)), Map.of())
                : forecast(reader().read(row, position));
    }

    private Forecast forecast(EncodedRows one) {
        return one.predict(predictor, 0, true).orElseThrow();
    }

    /**
     * Returns a copy that refuses to guess: a level unseen in training, or a table's row that cannot be scored, is an
     * {@link InvalidInputException}, in its {@link #transformer} too. Saving does not keep this mode.
     */
    public Model strict() {
        return new Model(encoding, predictor, provenance, selected, scores, average, true);
    }

    /** Returns whether this model is {@link #strict}. */
    public boolean isStrict() {
        return strict;
    }

    /** Returns what turns new rows into the selected features. */
    public Transformer transformer() {
        Transformer made = transformer;
        if (made == null) {
            made = new Transformer(encoding, provenance, selected, strict);
            transformer = made;
        }
        return made;
    }

    /** Returns the training table's feature columns, in the order that an array gives them. */
    public List<String> inputs() {
        return encoding.inputs();
    }

    /** Returns the columns that a table or a named row must have to be predicted. */
    public List<String> requiredInputs() {
        return reader().required();
    }

    /** Returns a copy that knows its predictor to be an average, and selects the best model's features. */
    public Model withAverage(Average about) {
        return new Model(
                encoding, predictor, provenance, encoding.termsOf(about.best().usedColumns()), scores, about, strict);
    }

    /** Returns a copy with a selection's scores, one for each feature, which {@link #keep} chooses by. */
    public Model withScores(List<FeatureScore> found) {
        return new Model(encoding, predictor, provenance, selected, found, average, strict);
    }

    /** Returns a copy that transforms rows to these features. Its predictions stay the same. */
    public Model withSelected(List<String> features) {
        Names names = new Names("feature", encoding.layout().termNames());
        return new Model(
                encoding, predictor, provenance, List.copyOf(names.resolveAll(features)), scores, average, strict);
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
        return average == null ? this : new Model(encoding, average.best(), provenance, selected, scores, null, strict);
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

    RowReader reader() {
        RowReader made = reader;
        if (made == null) {
            List<Integer> roles =
                    IntStream.range(0, encoding.layout().roles().size()).boxed().toList();
            made = new RowReader(
                    encoding, provenance, predictor.usedColumns(), roles, predictor.requiredRoles(), strict);
            reader = made;
        }
        return made;
    }
}
