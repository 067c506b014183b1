package occam.selection;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.data.LevelEffects;
import occam.core.data.Term;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.selection.check.Scan;
import occam.selection.search.Lazy;
import occam.selection.suspect.Clusters;
import occam.selection.suspect.Suspect;

/**
 * A search under effects that rows share, or on another scale. Forecasts take the rows as independent and the target as it is, with each row's
 * effects among its features, as the other rows estimate them. A new row then meets weights and a noise that were learnt on its like.
 */
final class DependentSearch {
    private DependentSearch() {}

    /** Searches under a noise. If the target is not on its own scale, forecasts come from the rows that have it back. */
    static Searched of(Dependence noise, Optional<Rescaled> rescaled, RunPlan plan) {
        Searched ranked = noise.pilot().search();
        if (!hasEffects(noise) && rescaled.isEmpty()) {
            return ranked;
        }
        Map<String, Double> levels = noise.levels();
        ModelAverage average = ranked.average().with(levels);
        Supplier<Dependence> unscaled = () -> rescaled.map(Rescaled::noise).orElse(noise);
        Lazy<List<LevelEffects>> effects = new Lazy<>(() -> hasEffects(noise)
                ? unscaled.get().pilot().effects(noise.taken()).stream()
                        .flatMap(found -> ofInput(noise, found))
                        .toList()
                : List.of());
        Lazy<Forecasts> forecasts = new Lazy<>(
                () -> apart(unscaled.get(), effects.get(), average.best().features(), plan));
        return new Searched(
                average,
                ranked.response(),
                ranked.dispersion(),
                ranked.parameters(),
                ranked.noise(),
                ranked.warnings(),
                new Searched.Later(
                        effects, forecasts, options -> ranked.again(options).with(levels)));
    }

    /** A Gaussian search sets its forecasts apart by itself, unless they need the effects of a feature's levels. */
    private static boolean hasEffects(Dependence noise) {
        Scan rows = noise.rows();
        return !noise.levels().isEmpty()
                || (!RepeatedTargets.isShared(rows)
                        && (rows.meaning().response().isPresent()
                                ? !(noise.taken().isEmpty() && noise.own().streams())
                                : noise.taken().stream()
                                        .flatMap(each -> each.noise().effects().stream())
                                        .anyMatch(rows.sample().layout().columns()::contains)));
    }

    private static Forecasts apart(Dependence noise, List<LevelEffects> effects, List<String> best, RunPlan plan) {
        Scan scan = noise.rows();
        Noise own = noise.own();
        // A family's default forecast needs a search, but only for its start.
        boolean starts = Forecaster.suits(plan.options(), scan.products(), 1);
        RunPlan later = plan.later(starts ? plan.options().withSearch(Search.STEPWISE) : plan.options())
                .share(Forecaster.SHARE_OF_TIME);
        Scan rows = scan;
        if (!effects.isEmpty()) {
            Dataset all = scan.design().load(later.execution());
            for (LevelEffects found : effects) {
                all = with(all, found);
            }
            rows = new Scan(all, scan.meaning(), later.execution());
        }
        Noise independent = scan.meaning().response().isEmpty() ? own : own.weighing();
        return later.pilot(rows, independent)
                .forecasts(best.stream()
                        .filter(rows.sample().layout().termNames()::contains)
                        .toList());
    }

    /** A new row can bring the level of a feature or of a named column, but not that of one which was set aside. A number is its own key.
     * Columns enough to span the levels' means would give each row's own residual away, as its held-out effect less that mean. */
    private static Stream<LevelEffects> ofInput(Dependence noise, LevelEffects found) {
        Dataset sample = Suspect.withRoles(noise.rows().sample(), noise.taken());
        int column = sample.layout().columns().indexOf(found.column());
        Groups groups = Groups.sorted(sample.role(found.column()));
        if (2
                        * IntStream.range(0, sample.layout().width())
                                .filter(j -> j != column && Clusters.fixes(groups, sample.column(j)))
                                .count()
                > groups.count()) {
            return Stream.empty();
        }
        if (noise.levels().containsKey(found.column())
                || noise.rows().sample().layout().roles().stream()
                        .anyMatch(role -> role.column().equals(found.column()))) {
            return Stream.of(found);
        }
        return Stream.of(column)
                .filter(j -> j >= 0)
                .map(j -> new LevelEffects(
                        found.column(), groups.means(i -> sample.column(j)[i]), found.effects(), found.heldOut()));
    }

    private static Dataset with(Dataset rows, LevelEffects found) {
        List<String> names = Term.effectsOf(found.column(), found.heldOut().length);
        Dataset room = rows.layout().columns().contains(names.get(0))
                ? rows
                : rows.plus(new Term(Term.effectsOf(found.column(), 1).get(0), names, List.of()));
        int first = room.layout().columns().indexOf(names.get(0));
        return room.with(j -> j >= first && j < first + names.size() ? found.heldOut()[j - first] : room.column(j));
    }
}
