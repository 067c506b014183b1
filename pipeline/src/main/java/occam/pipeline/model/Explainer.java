package occam.pipeline.model;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.encoding.Encoding;
import occam.core.family.ClassForecast;
import occam.core.family.FamilyPredictor;
import occam.core.family.Response;
import occam.core.family.SuccessForecast;
import occam.core.predict.AverageLine;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NoiseLaw;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;

/** Splits a model's forecasts among its columns. The columns of a pair share its effect equally. It is safe to share between threads. */
final class Explainer {
    /** The columns that get a part. */
    final List<String> columns;

    /** What follows a name for each output: nothing, or a class in brackets. */
    final List<String> outputs;

    private final Model model;
    private final List<String> labels;
    private final List<AverageLine> lines;

    /** By encoded column, the places of the columns that it is made of. */
    private final Map<Integer, int[]> owners = new TreeMap<>();

    /** The place of the column whose level or offset adds to the line, or −1. */
    private final int role;

    /** What noise on a logarithm adds to the logarithm of the mean. */
    private final double raised;

    Explainer(Model model) {
        this.model = model;
        Predictor predictor = model.predictor();
        Encoding encoding = model.encoding();
        this.labels = model.response().map(Response::labels).orElse(List.of());
        this.outputs = model.response().map(Response::outputs).orElse(1) > 1
                ? labels.stream().skip(1).map(label -> "[" + label + "]").toList()
                : List.of("");
        Predictor bare = predictor instanceof PooledPredictor pool
                ? new PooledPredictor(pool.weights(), pool.predictors())
                : predictor;
        this.lines = predictor instanceof FamilyPredictor family
                ? IntStream.range(0, outputs.size()).mapToObj(family::line).toList()
                : List.of(
                        bare.meanLine()
                                .orElseThrow(
                                        () -> new InvalidInputException(
                                                "This kind of model has no single set of coefficients, so it cannot --explain a forecast. Use one from select or fit.")));
        Optional<String> adds = model
                .response()
                .map(Response::offset)
                .orElseGet(() -> predictor.noise().map(NoiseLaw::locators).orElse(List.of()))
                .stream()
                .filter(each -> each >= 0)
                .map(each -> encoding.layout().roles().get(each).column())
                .findFirst();
        this.columns = Stream.concat(model.requiredInputs().stream(), adds.stream())
                .distinct()
                .toList();
        this.role = adds.map(columns::indexOf).orElse(-1);
        Map<String, Integer> places = new HashMap<>();
        columns.forEach(name -> places.put(name, places.size()));
        predictor
                .usedColumns()
                .forEach(j -> owners.put(
                        j,
                        encoding.inputsOf(encoding.layout().termOf(j)).stream()
                                .mapToInt(name -> places.getOrDefault(name, 0))
                                .toArray()));
        this.raised = encoding.logsTarget() && predictor instanceof LinearPredictor line ? line.noiseVariance() / 2 : 0;
    }

    int outputOf(Optional<String> label) {
        if (label.isEmpty() ? outputs.size() > 1 : labels.indexOf(label.get()) < 1) {
            throw labels.isEmpty()
                    ? new InvalidInputException("This model has no classes. Leave out the label.")
                    : new InvalidInputException(
                            "Name the class whose odds against the first are to be explained: one of %s.",
                            Words.quoted(labels.subList(1, labels.size())));
        }
        return label.map(own -> labels.indexOf(own) - 1).orElse(0);
    }

    /** What the line does not give goes to the offset or the level. Without one it comes of a bound or an average, and the parts share it by their sizes. */
    Breakdown explain(RowScorer.Scored scored, int output) {
        AverageLine line = lines.get(output);
        double[] parts = new double[columns.size()];
        owners.forEach((j, own) -> {
            for (int place : own) {
                parts[place] += line.slope(j) * (scored.row().feature(j) - line.centre(j)) / own.length;
            }
        });
        double baseline = line.at(line::centre) + raised;
        double total = onLink(scored.forecast().distribution(), output);
        double rest =
                Double.isFinite(total) ? total - baseline - Arrays.stream(parts).sum() : 0;
        double size = Arrays.stream(parts).map(Math::abs).sum();
        Map<String, Double> named = new LinkedHashMap<>();
        for (int place = 0; place < parts.length; place++) {
            double share = role >= 0 ? (place == role ? 1 : 0) : size > 0 ? Math.abs(parts[place]) / size : 0;
            named.put(columns.get(place), parts[place] + rest * share);
        }
        return new Breakdown(baseline + (role < 0 && size == 0 ? rest : 0), named);
    }

    private double onLink(Distribution forecast, int output) {
        if (model.response().filter(own -> own.family().hasOdds()).isEmpty()) {
            return model.response().isPresent() || model.encoding().logsTarget()
                    ? Math.log(forecast.mean())
                    : forecast.mean();
        }
        if (forecast instanceof ClassForecast) {
            IntStream classes = outputs.size() == 1 ? IntStream.range(1, labels.size()) : IntStream.of(output + 1);
            return Math.log(classes.mapToDouble(forecast::massAt).sum() / forecast.massAt(0));
        }
        double p = forecast instanceof SuccessForecast own ? own.probability() : forecast.mean();
        return Math.log(p / (1 - p));
    }
}
