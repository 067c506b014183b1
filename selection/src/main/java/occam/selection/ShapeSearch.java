package occam.selection;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Term;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.ShapeFamily;
import occam.core.fit.WeightPrior;
import occam.core.stats.CrossProducts;
import occam.selection.rows.NoiseShape;
import occam.selection.rows.Pilot;
import occam.selection.rows.Suspect;

/**
 * A shape of the noise that has to be estimated. It whitens the rows, the subsets are searched, and it is estimated again
 * on the best model, until that model stands still.
 */
final class ShapeSearch {
    private static final int MOST_ROUNDS = 8;

    private final Dataset rows;
    private final Noise noise;
    private final SelectOptions options;
    private final Execution execution;
    private final long started = System.nanoTime();
    private final Optional<CrossProducts> unshaped;
    private Fit fit;
    private CrossProducts products;
    /** The features that {@link #fit} has, once it is more than a pilot. */
    private Optional<List<String>> fitted = Optional.empty();

    private boolean settled;

    /** Settles the shape by greedy searches, which cost little and usually leave one round for the search that was asked for. */
    ShapeSearch(Dataset rows, Noise noise, Fit pilot, SelectOptions options, Execution execution) {
        this.rows = rows;
        this.noise = noise;
        this.options = options;
        this.execution = execution;
        unshaped = options.hasClosedForm() ? Optional.empty() : Optional.of(unshaped(rows, noise, execution));
        fit = pilot;
        products = fit.noise().whitened(execution);
        Set<List<String>> tried = new HashSet<>();
        boolean again = true;
        while (again) {
            List<String> best = Subsets.greedy(products, unshaped.orElse(products), remaining(), execution);
            again = tried.add(best) && tried.size() <= MOST_ROUNDS && !isLate();
            refit(best);
        }
    }

    static CrossProducts unshaped(Dataset rows, Noise noise, Execution execution) {
        return noise.unshaped(rows, IntStream.range(0, rows.layout().width()).toArray(), execution);
    }

    /** The first shape comes from the given features if the rows far outnumber them, and otherwise from none. */
    static Fit pilot(Dataset rows, List<String> features, Noise noise, SelectOptions options, Execution execution) {
        FitOptions ridge = FitOptions.DEFAULTS
                .withNoise(noise)
                .withIntercept(options.intercept())
                .withAlways(options.always())
                .withFixed(options.fixed().applicableTo(WeightPrior.SCALAR, noise));
        boolean tall = 2L * rows.layout().width() < rows.size();
        return Fit.of(rows, tall ? features : List.of(), ridge, execution);
    }

    /** Returns the suspected shape if it gains more than the bar over scalar noise, with the features of the pilot. */
    static Optional<NoiseShape> weigh(Suspect suspect, double bar, SelectOptions options, Execution execution) {
        Noise noise = suspect.noise().absorbing(options.noise().absorbed());
        List<String> features = suspect.rows().layout().terms().stream()
                .filter(term -> suspect.noise().kind() != Noise.Kind.CLUSTERS || Pilot.isStraight(term))
                .map(Term::name)
                .toList();
        Fit pilot = pilot(suspect.rows(), features, noise, options, execution);
        double charge = pilot.logEvidence() - pilot.score() + suspect.charge();
        double gain = (pilot.logEvidence()
                                - pilot(suspect.rows(), features, options.noise(), options, execution)
                                        .logEvidence())
                        / suspect.tails()
                - charge;
        if (!(gain > bar)) {
            return Optional.empty();
        }
        ShapeSearch settled = new ShapeSearch(suspect.rows(), noise, pilot, options, execution);
        Map.Entry<String, Double> parameter =
                settled.fitted().parameters().entrySet().iterator().next();
        return settled.fitted()
                .family(execution)
                .map(family -> new NoiseShape(
                        suspect.form(),
                        Map.of(parameter.getKey().split("\\[", 2)[0], parameter.getValue()),
                        suspect.sign().apply(parameter.getValue()),
                        gain,
                        settled.products,
                        family));
    }

    static FitOptions forShape(SelectOptions options, CrossProducts products) {
        return options.fitOptions(
                products.rows(),
                products.layout().terms().size() - options.always().size());
    }

    private void refit(List<String> best) {
        if (!fitted.equals(Optional.of(best))) {
            fit = Fit.of(rows, best, forShape(options, products).withNoise(noise), execution);
            fitted = Optional.of(best);
            products = fit.noise().family(execution).isPresent() ? fit.noise().whitened(execution) : products;
        }
    }

    /** Returns the search that was asked for. One that integrates over the shape owes nothing to the best model's. */
    ModelAverage run() {
        Set<List<String>> tried = new HashSet<>();
        while (true) {
            ModelAverage average = search().apply(remaining());
            List<String> best = average.best().features();
            boolean held = average.search().shapes() == 1;
            settled = !held || fitted.equals(Optional.of(best));
            if (held && (settled || !tried.add(best) || tried.size() >= MOST_ROUNDS || isLate())) {
                return average;
            }
            refit(best);
            if (!held) {
                return average;
            }
        }
    }

    /** Returns a search under other options, around the present shape. A dense matrix is too costly to factor at every node. */
    Function<SelectOptions, ModelAverage> search() {
        CrossProducts shaped = products;
        Optional<ShapeFamily> family = fit.noise().family(execution);
        return changed -> ShapeIntegral.search(
                shaped,
                unshaped.orElse(shaped),
                family,
                noise.isDense() ? 0 : ShapeIntegral.WANTED,
                changed,
                execution);
    }

    FittedNoise fitted() {
        return fit.noise();
    }

    CrossProducts products() {
        return products;
    }

    private SelectOptions remaining() {
        return options.timeLimit()
                .map(limit -> limit.minusNanos(System.nanoTime() - started))
                .map(left -> options.withTimeLimit(Duration.ofMillis(Math.max(1, left.toMillis()))))
                .orElse(options);
    }

    private boolean isLate() {
        return options.timeLimit()
                .filter(limit -> Duration.ofNanos(System.nanoTime() - started).compareTo(limit) > 0)
                .isPresent();
    }

    /** Returns what the user should know about the shape, after {@link #run}. */
    List<String> notes() {
        List<String> notes = new ArrayList<>(fit.noise().warnings());
        if (!fit.converged()) {
            notes.add("The search for the shape of the noise stopped unconverged.");
        }
        if (!settled) {
            notes.add("The best model and the shape of the noise did not settle together: the shape was estimated on"
                    + " another model. Use compare with --set to weigh the leading models, each under its own shape.");
        }
        return notes;
    }
}
