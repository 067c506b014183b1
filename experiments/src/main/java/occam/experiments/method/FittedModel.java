package occam.experiments.method;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.family.FamilyPredictor;
import occam.core.linalg.Dense;
import occam.core.predict.NewRow;
import occam.core.predict.Posterior;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.table.Table;
import occam.pipeline.model.Model;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * A fit that predicts through a {@link Model}. Findings are computed only if they are asked for.
 *
 * @param posterior of a coefficient, by its column's number, or null if the method has only point estimates
 */
record FittedModel(
        Model model,
        List<String> warnings,
        Supplier<Map<String, Double>> findCoefficients,
        @Nullable IntFunction<Distribution> posterior,
        Supplier<Map<String, Double>> findModels,
        List<Integer> blocks)
        implements Fitted {
    /** Takes the coefficients as the means of their posteriors. */
    FittedModel(Model model, List<String> warnings, IntFunction<Distribution> posterior, Map<String, Double> models) {
        this(model, warnings, () -> means(model, posterior), posterior, () -> models, List.of());
    }

    static Fitted ofPredictor(Model model, Dataset training) {
        return new FittedModel(
                model,
                List.of(),
                () -> model.response().isPresent() ? means(model, links(model)) : slopes(model.predictor(), training),
                model.predictor() instanceof Posterior line ? line::coefficient : null,
                Map::of,
                List.of());
    }

    /** Returns the coefficients of a family's one model, on the scale of the log odds or the log rate. */
    static IntFunction<Distribution> links(Model model) {
        FamilyPredictor family = (FamilyPredictor) model.predictor();
        int outputs = family.response().outputs();
        return slot -> family.models().get(0).output(slot % outputs).coefficient(slot / outputs);
    }

    private static Map<String, Double> means(Model model, IntFunction<Distribution> coefficient) {
        Layout columns = model.encoding().layout();
        Layout layout = model.response().map(kind -> kind.coefficients(columns)).orElse(columns);
        Map<String, Double> means = new LinkedHashMap<>();
        for (int j = 0; j < layout.width(); j++) {
            means.put(layout.columns().get(j), coefficient.apply(j).mean());
        }
        return means;
    }

    @Override
    public List<Distribution> predict(Table rows) {
        return model.predict(rows).stream()
                .map(forecast -> forecast.orElseThrow(() -> new InvalidInputException(
                        "A test row cannot be predicted: a value that the model needs is missing or out of range.")))
                .toList();
    }

    @Override
    public List<String> selected() {
        return model.selected();
    }

    @Override
    public Map<String, Double> inclusion() {
        Map<String, Double> inclusion = new LinkedHashMap<>();
        model.scores().forEach(score -> inclusion.put(score.name(), score.inclusion()));
        return inclusion.isEmpty() ? Fitted.super.inclusion() : inclusion;
    }

    @Override
    public Map<String, Double> coefficients() {
        return findCoefficients.get();
    }

    @Override
    public Optional<Interval> interval(String column) {
        int j = model.encoding().layout().columns().indexOf(column);
        return Optional.ofNullable(posterior)
                .map(of -> j < 0 ? new Interval(0, 0) : of.apply(j).interval(0.95));
    }

    @Override
    public Map<String, Double> models() {
        return findModels.get();
    }

    /** Returns how the mean prediction moves with each column from the centre of the data: a line's coefficients. */
    private static Map<String, Double> slopes(Predictor predictor, Dataset data) {
        double[] centre = Dense.tabulate(data.layout().width(), j -> StatUtils.mean(data.column(j)));
        double level = predictor.predict(NewRow.of(centre)).mean();
        Set<Integer> used = predictor.usedColumns();
        Map<String, Double> slopes = new LinkedHashMap<>();
        for (int j = 0; j < centre.length; j++) {
            double[] moved = centre.clone();
            moved[j] += Math.sqrt(StatUtils.variance(data.column(j)));
            double step = moved[j] - centre[j];
            slopes.put(
                    data.layout().columns().get(j),
                    used.contains(j) && step > 0
                            ? (predictor.predict(NewRow.of(moved)).mean() - level) / step
                            : 0);
        }
        return slopes;
    }
}
