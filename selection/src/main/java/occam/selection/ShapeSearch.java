package occam.selection;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.fit.ShapeFamily;
import occam.core.fit.WeightPrior;
import occam.core.fit.noise.Settled;
import occam.core.stats.CrossProducts;

/** A named shape of the noise that has to be estimated. It whitens the rows, the subsets are searched, and it is estimated again on the best model, until that model stands still. */
final class ShapeSearch {
    private final Dataset rows;
    private final RunPlan plan;
    private final Optional<CrossProducts> unshaped;
    private Fit fit;
    private CrossProducts products;

    /** The features that {@link #fit} has, once it is more than a first guess. */
    private Optional<List<String>> fitted = Optional.empty();

    /** Settles the shape by greedy searches, which cost little and usually leave one round for the search that was asked for. */
    ShapeSearch(Dataset rows, RunPlan plan) {
        this.rows = rows;
        this.plan = plan;
        SelectOptions options = plan.options();
        unshaped = options.hasClosedForm()
                ? Optional.empty()
                : Optional.of(unshaped(rows, options.noise(), plan.execution()));
        // The first shape comes from all the features if the rows far outnumber them, and otherwise from none.
        fit = Fit.of(
                rows,
                2L * rows.layout().width() < rows.size() ? rows.layout().termNames() : List.of(),
                FitOptions.DEFAULTS
                        .withNoise(options.noise())
                        .withIntercept(options.intercept())
                        .withAlways(options.always())
                        .withFixed(options.fixed().applicableTo(WeightPrior.SCALAR, options.noise())),
                plan.execution());
        products = fit.noise().whitened(plan.execution());
        Set<List<String>> tried = new HashSet<>();
        Settled.from(
                tried,
                any -> {
                    List<String> best = Subsets.greedy(products, unshaped.orElse(products), plan);
                    refit(best);
                    return Optional.of(tried).filter(known -> known.add(best));
                },
                plan.share(0.5)::isLate);
    }

    static CrossProducts unshaped(Dataset rows, Noise noise, Execution execution) {
        return noise.unshaped(rows, rows.layout().featureColumns(), execution);
    }

    static FitOptions forShape(SelectOptions options, CrossProducts products) {
        return options.fitOptions(
                products.rows(),
                products.layout().terms().size() - options.always().size());
    }

    private void refit(List<String> best) {
        if (!fitted.equals(Optional.of(best))) {
            fit = Fit.of(rows, best, forShape(plan.options(), products), plan.execution());
            fitted = Optional.of(best);
            products = fit.noise().family(plan.execution()).isPresent()
                    ? fit.noise().whitened(plan.execution())
                    : products;
        }
    }

    /** Returns the search that was asked for. One that integrates over the shape owes nothing to the best model's. */
    Searched run() {
        Set<List<String>> tried = new HashSet<>();
        ModelAverage average = Settled.from(
                        search().apply(plan),
                        last -> Optional.of(last.best().features())
                                .filter(best -> last.search().shapes() == 1
                                        && !fitted.equals(Optional.of(best))
                                        && tried.add(best))
                                .map(best -> {
                                    refit(best);
                                    return search().apply(plan);
                                }),
                        plan::isLate)
                .state();
        if (average.search().shapes() != 1) {
            refit(average.best().features());
        }
        List<String> notes = new ArrayList<>(fit.noise().warnings());
        if (!fit.converged()) {
            notes.add("The search for the shape of the noise stopped unconverged.");
        }
        if (!fitted.equals(Optional.of(average.best().features()))) {
            notes.add("The best model and the shape of the noise did not settle together: the shape was estimated on"
                    + " another model. Use compare with --set to weigh the leading models, each under its own shape.");
        }
        return LinearSearch.finished(
                rows,
                average,
                Optional.of(fit.noise()),
                products,
                search(),
                plan,
                fit.noise().parameters(),
                notes);
    }

    /** Returns a search under another plan, around the present shape. A dense matrix is too costly to factor at every node. */
    private Function<RunPlan, ModelAverage> search() {
        CrossProducts shaped = products;
        CrossProducts scales = unshaped.orElse(shaped);
        double worth = plan.options().noise().isDense() ? 0 : ShapeIntegral.WANTED;
        Optional<ShapeFamily> family = fit.noise().family(plan.execution());
        return changed -> ShapeIntegral.search(shaped, scales, family, worth, changed);
    }
}
