package occam.pipeline;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Layout;
import occam.core.linalg.Vector;
import occam.core.predict.AverageLine;
import occam.core.predict.Predictor;
import occam.pipeline.model.Model;
import occam.selection.Forecaster;
import occam.selection.ModelAverage;
import occam.selection.NoiseSearch;
import occam.selection.RankedModel;
import occam.selection.Retention;
import occam.selection.SelectOptions;
import occam.selection.forecast.MixedFit;
import occam.selection.search.Lazy;

/** What a selection predicts with. Nothing is computed until it is asked for. */
final class SelectionForecast {
    /** The best model gives up much if it retains less than this share of the forecast, and loses so much of R². */
    private static final double ENOUGH = 0.85;

    private static final double MUCH = 0.05;
    /** Nobody waits for a forecast of this many multiplications, give or take a small factor. */
    private static final double QUICK = 5e7;

    private final NoiseSearch search;
    private final Lazy<Optional<MixedFit>> mixed;
    private final Lazy<Retention> retention = new Lazy<>(this::project);
    private volatile boolean asked;

    SelectionForecast(NoiseSearch search, Execution execution) {
        this.search = search;
        SelectOptions options = search.average().options();
        // The job has ended by then, and with it whoever hears of its progress or cancels it.
        Execution later = Execution.DEFAULTS.withThreads(execution.threads());
        this.mixed = new Lazy<>(() -> Forecaster.suits(options)
                ? new Forecaster(search.plain(), search.plain(), OptionalDouble.empty())
                        .analyse(options, search.average().best().features(), later)
                : Optional.empty());
    }

    /** Returns the large effects over their background, unless the options or the size leave the average of subsets. */
    Optional<MixedFit> mixed() {
        return mixed.get();
    }

    Predictor predictor() {
        return mixed().map(MixedFit::posterior)
                .map(weights -> search.noise()
                        .map(shape -> shape.predictor(Vector.of(1), List.of(weights)))
                        .orElse(weights))
                .orElseGet(search::predictor);
    }

    Model.Average about() {
        List<RankedModel> stored =
                mixed().isPresent() ? List.of() : search.forecasting().storedModels();
        double held = stored.isEmpty()
                ? 1
                : stored.stream().mapToDouble(RankedModel::probability).sum();
        return new Model.Average(search.bestPredictor(), stored.size(), Math.min(1, held));
    }

    Retention retention() {
        asked = true;
        return retention.get();
    }

    private Retention project() {
        Predictor weights = mixed().<Predictor>map(MixedFit::posterior)
                .orElseGet(() -> search.forecasting().predictor());
        double[] slopes = IntStream.range(0, search.plain().layout().width())
                .mapToDouble(AverageLine.of(weights).orElseThrow()::slope)
                .toArray();
        return Retention.of(
                search.plain(),
                slopes,
                search.average().options(),
                search.average().best().features());
    }

    /** Returns the share that the best model retains, if it gives up much and finding that out is worth its cost. */
    OptionalDouble shortfall() {
        if (!Forecaster.suits(search.average().options()) || !(asked || isWorthALook())) {
            return OptionalDouble.empty();
        }
        Retention found = retention.get();
        return found.best() < ENOUGH && (1 - found.best()) * found.explained() >= MUCH
                ? OptionalDouble.of(found.best())
                : OptionalDouble.empty();
    }

    /** The features outside the best model must together gain more than chance gives them, (1 − R²)/m a column. */
    private boolean isWorthALook() {
        ModelAverage average = search.average();
        Layout layout = average.layout();
        double size = (double) Math.min(layout.width(), average.rows());
        if (size * size * layout.width() > QUICK || average.rSquared() >= ENOUGH) {
            return false;
        }
        Set<String> best = Set.copyOf(average.best().features());
        Map<String, Double> gains = average.gainInRSquared();
        double chance = (1 - average.rSquared()) / (double) average.rows();
        double excess = layout.terms().stream()
                .filter(term -> !best.contains(term.name()))
                .mapToDouble(term -> gains.getOrDefault(term.name(), 0.0)
                        - chance * term.columns().size())
                .sum();
        return excess >= MUCH;
    }
}
