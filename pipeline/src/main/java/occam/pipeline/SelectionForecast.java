package occam.pipeline;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.data.Layout;
import occam.core.family.FamilyPredictor;
import occam.core.linalg.Dense;
import occam.core.predict.AverageLine;
import occam.core.predict.Predictor;
import occam.core.stats.CrossProducts;
import occam.pipeline.model.Model;
import occam.selection.Forecaster;
import occam.selection.ModelAverage;
import occam.selection.RankedModel;
import occam.selection.Retention;
import occam.selection.Searched;
import occam.selection.forecast.MixedFit;
import occam.selection.search.Lazy;

/** What a selection predicts with. Nothing is computed until it is asked for. */
final class SelectionForecast {
    /** The best model gives up much if it retains less than this share of the forecast, and loses so much of R². */
    private static final double ENOUGH = 0.85;

    private static final double MUCH = 0.05;
    /** Nobody waits for a forecast of this many multiplications, give or take a small factor. */
    private static final double QUICK = 5e7;

    private final Searched search;
    private final ModelAverage average;

    private final Lazy<Retention> retention = new Lazy<>(this::project);
    private final Lazy<Predictor> predictor = new Lazy<>(this::fitted);
    private volatile boolean asked;

    SelectionForecast(Searched search) {
        this.search = search;
        this.average = search.average();
    }

    Predictor predictor() {
        return predictor.get();
    }

    private Predictor fitted() {
        return search.forecasts().forecast().orElseGet(search.forecasts()::pooled);
    }

    Model.Average about() {
        List<RankedModel> stored = search.forecasts().forecast().isPresent()
                ? List.of()
                : search.forecasts().subsets().storedModels();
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
        if (predictor() instanceof FamilyPredictor family) {
            return project(family);
        }
        Predictor weights = search.forecasts()
                .mixed()
                .<Predictor>map(MixedFit::posterior)
                .orElseGet(() -> search.forecasts().subsets().predictor());
        return retained(AverageLine.of(weights).orElseThrow()::slope);
    }

    private Retention retained(IntToDoubleFunction slope) {
        CrossProducts plain = search.forecasts().plain();
        double[] slopes = Dense.tabulate(plain.layout().width(), slope);
        return Retention.of(plain, slopes, average.options(), average.best().features());
    }

    /** A family's forecast is projected on the log scale. With several classes, a feature is needed if any of them needs it. */
    private Retention project(FamilyPredictor forecast) {
        int outputs = forecast.response().outputs();
        List<AverageLine> lines =
                IntStream.range(0, outputs).mapToObj(forecast::line).toList();
        Map<String, Double> before = new HashMap<>();
        for (int c = outputs == 1 ? 0 : -1; c < outputs; c++) {
            int own = c;
            retained(j -> (own < 0 ? 0 : lines.get(own).slope(j))
                            - lines.stream().mapToDouble(line -> line.slope(j)).sum() / (outputs + 1))
                    .before()
                    .forEach((name, share) -> before.merge(name, share, Math::min));
        }
        return new Retention(before, 1, 0);
    }

    /** Returns the share that the best model retains, if it gives up much and finding that out is worth its cost. */
    OptionalDouble shortfall() {
        if (search.response().isPresent()
                || !Forecaster.suits(average.options(), average.products(), 1)
                || !(asked || isWorthALook())) {
            return OptionalDouble.empty();
        }
        Retention found = retention.get();
        return found.best() < ENOUGH && (1 - found.best()) * found.explained() >= MUCH
                ? OptionalDouble.of(found.best())
                : OptionalDouble.empty();
    }

    /** The features outside the best model must together gain more than chance gives them, (1 − R²)/m a column. */
    private boolean isWorthALook() {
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
