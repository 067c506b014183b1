package occam.selection;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import occam.core.data.Dataset;
import occam.core.data.LevelEffects;
import occam.core.data.Term;
import occam.core.family.Response;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.predict.Predictor;
import occam.selection.check.Scan;
import occam.selection.search.Lazy;

/**
 * A search under effects that rows share, or on another scale. Forecasts take the rows as independent and the target as it is, with each row's
 * effects among its features, as the other rows estimate them. A new row then meets weights and a noise that were learnt on its like.
 */
final class DependentSearch implements Searched {
    private final Searched ranked;
    private final Map<String, Double> levels;
    private final ModelAverage average;
    private final Lazy<List<LevelEffects>> effects;

    private final Lazy<Forecasts> apart;

    /** Takes the log Bayes factor of each eliminated category. */
    DependentSearch(
            Searched ranked,
            Map<String, Double> levels,
            Supplier<List<LevelEffects>> found,
            Supplier<Scan> source,
            Noise independent,
            RunPlan plan) {
        this.ranked = ranked;
        this.levels = levels;
        this.average = ranked.average().with(levels);

        this.effects = new Lazy<>(found);
        this.apart = new Lazy<>(() -> {
            // A family's default forecast needs a search, but only for its start.

            Scan scan = source.get();
            boolean starts = Forecaster.suits(plan.options(), scan.products(), 1);
            RunPlan later = plan.later(starts ? plan.options().withSearch(Search.STEPWISE) : plan.options())
                    .share(Forecaster.SHARE_OF_TIME);
            Scan rows = effects.get().isEmpty()
                    ? scan
                    : new Scan(
                            effects.get().stream()
                                    .reduce(
                                            scan.design().load(later.execution()),
                                            DependentSearch::with,
                                            (one, other) -> other),
                            scan.meaning(),
                            later.execution());
            return later.pilot(rows, independent)
                    .forecasts(average.best().features().stream()
                            .filter(rows.sample().layout().termNames()::contains)
                            .toList());
        });
    }

    private static Dataset with(Dataset rows, LevelEffects found) {
        List<String> names = Term.effectsOf(found.column(), found.heldOut().length);
        Dataset room = rows.layout().columns().contains(names.get(0))
                ? rows
                : rows.plus(new Term(Term.effectsOf(found.column(), 1).get(0), names, List.of()));
        int first = room.layout().columns().indexOf(names.get(0));
        return room.with(j -> j >= first && j < first + names.size() ? found.heldOut()[j - first] : room.column(j));
    }

    @Override
    public ModelAverage average() {
        return average;
    }

    @Override
    public Optional<Response> response() {
        return ranked.response();
    }

    @Override
    public double dispersion() {
        return ranked.dispersion();
    }

    @Override
    public Map<String, Double> parameters() {
        return ranked.parameters();
    }

    @Override
    public Optional<FittedNoise> noise() {
        return ranked.noise();
    }

    @Override
    public List<LevelEffects> effects() {
        return effects.get();
    }

    @Override
    public Forecasts forecasts() {
        return apart.get();
    }

    @Override
    public Predictor pooled() {
        return ranked.pooled();
    }

    @Override
    public ModelAverage again(SelectOptions options) {
        return ranked.again(options).with(levels);
    }

    @Override
    public List<String> warnings() {
        return ranked.warnings();
    }
}
