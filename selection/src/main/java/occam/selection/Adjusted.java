package occam.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.CompactPosterior;
import occam.core.stats.CrossProducts;
import occam.selection.check.Scan;
import occam.selection.forecast.MixedFit;
import occam.selection.search.Lazy;
import occam.selection.suspect.Clusters;

/** The stage that estimates the effects of forced features. Selection drops a feature that moves one of them much and the target little, and the forced one takes its credit. So each one's own forecast from the others is forced in beside it, after Hahn, Murray and Carvalho (2020).
 *
 * @param features the forced ones that are numbers or have few levels
 * @param forecasts the terms that were added
 * @param search the search that has them
 * @param effects by column
 */
record Adjusted(
        Set<String> features, List<String> forecasts, Searched search, Lazy<Map<String, ForcedEffect>> effects) {
    private static final int MOST_COLUMNS = 12;

    /** Returns the effects of no feature. */
    static Adjusted none(Searched search) {
        return new Adjusted(Set.of(), List.of(), search, new Lazy<>(Map::of));
    }

    /** Effects are on the target's own scale, whichever the search was on. */
    static Adjusted of(
            Dependence searched,
            Optional<Rescaled> rescaled,
            Searched search,
            RunPlan plan,
            Consumer<Decision> decided) {
        List<String> forced = search.average().forced();
        List<Term> listed = searched.rows().sample().layout().terms().stream()
                .filter(term -> forced.contains(term.name())
                        && !term.isEffect()
                        && term.columns().size() <= MOST_COLUMNS)
                .toList();
        if (listed.isEmpty()) {
            return none(search);
        }
        plan.begin("Adjusting for confounders");
        Dependence noise = rescaled.map(Rescaled::noise).orElse(searched);
        Scan rows = noise.rows();
        Layout layout = rows.sample().layout();
        try {
            List<Function<Dataset, double[]>> forecasts = new ArrayList<>();
            for (Term term : listed) {
                for (int column : layout.columnsOf(term.name())) {
                    forecast(noise, column, forced, plan)
                            .filter(line -> isNew(line, forecasts, rows.sample()))
                            .ifPresent(forecasts::add);
                }
            }
            List<Term> terms = IntStream.range(0, forecasts.size())
                    .mapToObj(k -> Term.numeric("(forecast " + (k + 1) + ")"))
                    .toList();
            List<String> names = terms.stream().map(Term::name).toList();
            Layout wider = layout.plus(terms);
            UnaryOperator<Dataset> extension = batch -> {
                Dataset room = terms.stream().reduce(batch, Dataset::plus, (one, other) -> other);
                return room.with(j -> j >= layout.width() && j < wider.width()
                        ? forecasts.get(j - layout.width()).apply(batch)
                        : room.column(j));
            };
            RunPlan second =
                    new RunPlan(forcing(plan.options(), names), plan.execution(), plan.runner(), plan.deadline());
            Searched beside = terms.isEmpty() && rescaled.isEmpty()
                    ? search
                    : noise.over(plan.widened(rows, wider, extension), second).search();
            Set<String> features = listed.stream().map(Term::name).collect(Collectors.toSet());
            decided.accept(new Decision.Note(
                    Decision.Stage.SEARCH,
                    terms.isEmpty() ? "unadjusted" : "adjusted",
                    terms.isEmpty()
                            ? "No other feature predicts the forced ones, so their effects need no adjustment."
                            : "The forced features' effects are adjusted by their own forecasts from the other features.",
                    false));
            return new Adjusted(features, names, beside, new Lazy<>(() -> effects(features, beside.average())));
        } catch (InvalidInputException e) {
            decided.accept(new Decision.Note(
                    Decision.Stage.SEARCH,
                    "unadjusted",
                    "The forced features' effects could not be adjusted for confounders, so none is given. "
                            + InvalidInputException.flagMessage(e),
                    true));
            return none(search);
        }
    }

    private static SelectOptions forcing(SelectOptions options, List<String> more) {
        SelectOptions all = options.withAlways(
                Stream.concat(options.always().stream(), more.stream()).toList());
        return options.maxSize().isPresent() ? all.withMaxSize(options.maxSize().getAsInt() + more.size()) : all;
    }

    /** Returns the part of a column's forecast that features which are not forced make, unless the evidence says that they make none. */
    private static Optional<Function<Dataset, double[]>> forecast(
            Dependence noise, int column, List<String> forced, RunPlan plan) {
        Scan rows = noise.rows();
        Layout layout = rows.sample().layout();
        String own = layout.termAt(column).name();
        BitSet hidden = new BitSet();
        for (int t = 0; t < layout.terms().size(); t++) {
            Term term = layout.terms().get(t);
            // A category that fixes the column would leave nothing of it. Its levels' effects are a sample, and
            // confound nothing.
            if (term.name().equals(own)
                    || isMadeOf(term, own, layout)
                    || (term.shrunk()
                            && term.parents().isEmpty()
                            && !forced.contains(term.name())
                            && Clusters.fixes(
                                    new Groups(rows.sample().levels(t)),
                                    rows.sample().column(column)))) {
                Arrays.stream(layout.columnsOf(t)).forEach(hidden::set);
            }
        }
        Design design = rows.design()
                .mapped(
                        layout,
                        batch -> batch.with(j -> j == layout.width()
                                ? batch.column(column)
                                : hidden.get(j) ? new double[batch.size()] : batch.column(j)));
        CrossProducts products = noise.own().absorbed().isEmpty()
                ? rows.meaning()
                        .weights()
                        .map(Noise::weights)
                        .orElse(Noise.SCALAR)
                        .products(design, plan.execution())
                : ShapeSearch.unshaped(design.load(plan.execution()), noise.own(), plan.execution());
        SelectOptions options = SelectOptions.DEFAULTS
                .withSeed(plan.options().seed())
                .withAlways(forced.stream()
                        .filter(name -> !name.equals(own)
                                && layout.termNames().contains(name)
                                && !hidden.get(layout.columnsOf(name)[0]))
                        .toList());
        MixedFit fit = new Forecaster(products, products, OptionalDouble.empty())
                .analyse(options, List.of(), plan.execution())
                .orElseThrow(() -> new InvalidInputException(
                        "Both the rows and the columns number more than 3,000. Leave some columns out."));
        CompactPosterior line = fit.posterior();
        return fit.logBayesFactor() <= 0
                ? Optional.empty()
                : Optional.of(batch -> {
                    double[] sum = new double[batch.size()];
                    for (int a = 0; a < line.columns().size(); a++) {
                        int j = line.columns().get(a);
                        if (!hidden.get(j) && !forced.contains(layout.termAt(j).name())) {
                            Dense.addScaled(sum, line.mean().get(a + 1), batch.column(j), sum.length);
                        }
                    }
                    return sum;
                });
    }

    private static boolean isMadeOf(Term term, String name, Layout layout) {
        // A pair of --nonlinear has no parents, and only its name tells its sides.
        return (term.parents().isEmpty()
                        && term.rivals() > 0
                        && (term.name().startsWith(name + ":") || term.name().endsWith(":" + name)))
                || term.parents().stream()
                        .anyMatch(parent -> parent.equals(name) || isMadeOf(layout.named(parent), name, layout));
    }

    /** Returns whether a forecast is outside the span of the others and a constant. */
    private static boolean isNew(
            Function<Dataset, double[]> line, List<Function<Dataset, double[]>> others, Dataset rows) {
        List<double[]> all = Stream.concat(others.stream(), Stream.of(line))
                .map(each -> each.apply(rows))
                .toList();
        all.forEach(Dense::centre);
        return Cholesky.of(all.size(), (a, b) -> Vector.dot(all.get(a), all.get(b), rows.size()), 1e-6)
                .isPresent();
    }

    /** Returns the effects under other priors. */
    Map<String, ForcedEffect> under(SelectOptions options) {
        return features.isEmpty() ? Map.of() : effects(features, search.again(forcing(options, forecasts)));
    }

    private static Map<String, ForcedEffect> effects(Set<String> features, ModelAverage average) {
        PooledPosterior pooled = average.pooled();
        Map<String, ForcedEffect> effects = new LinkedHashMap<>();
        average.coefficients().forEach((column, own) -> {
            if (features.contains(own.feature()) && own.sd() > 0) {
                effects.put(
                        column,
                        new ForcedEffect(
                                own.feature(),
                                own.mean(),
                                own.sd(),
                                pooled.coefficient(column).interval(0.95)));
            }
        });
        return Collections.unmodifiableMap(effects);
    }
}
