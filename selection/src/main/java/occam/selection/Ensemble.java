package occam.selection;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.Mixture;
import occam.core.probability.PointMass;

/**
 * The whole posterior as a list of weighted models, for what sums cannot give: quantiles, signs and pairs. The top
 * models carry their own probabilities, and what they leave is spread over sampled models outside them.
 */
final class Ensemble {
    /** The top models stand alone if they leave less probability than this. */
    private static final double REMAINDER = 1e-3;

    /** Models below this probability are not worth a component. */
    private static final double NEGLIGIBLE = 1e-9;

    private final Target target;
    private final List<Draw> members = new ArrayList<>();
    private final Lazy<List<LinearPosterior>> posteriors;

    Ensemble(Target target, Outcome outcome, Supplier<List<Draw>> sample) {
        this.target = target;
        Map<Subset, Double> weights = new LinkedHashMap<>();
        double held = 0;
        for (Scored model : outcome.top()) {
            weights.put(model.subset(), outcome.probability(model));
            held += outcome.probability(model);
        }
        if (held < 1 - REMAINDER) {
            List<Draw> outside = sample.get().stream()
                    .filter(draw -> !weights.containsKey(draw.subset()))
                    .toList();
            double scale =
                    (1 - held) / outside.stream().mapToDouble(Draw::weight).sum();
            outside.forEach(draw -> weights.merge(draw.subset(), scale * draw.weight(), Double::sum));
        }
        double total = weights.values().stream().mapToDouble(weight -> weight).sum();
        weights.forEach((subset, weight) -> {
            if (weight > NEGLIGIBLE * total) {
                members.add(new Draw(subset, weight / total));
            }
        });
        if (members.isEmpty()) {
            members.add(new Draw(outcome.top().get(0).subset(), 1));
        }
        this.posteriors = new Lazy<>(() -> members.stream()
                .map(member -> posterior(target, member.subset()))
                .toList());
    }

    /**
     * Returns a model's posterior. A model at the very edge of dependence can pass in one order of its columns and fail
     * in another; the column that adds nothing is then left out.
     */
    static LinearPosterior posterior(Target target, Subset subset) {
        return target.fit(subset).map(SubsetScorer.Fit::posterior).orElseGet(() -> {
            Subset possible = Subset.EMPTY;
            for (int i = 0; i < subset.size(); i++) {
                Subset larger = possible.flip(subset.get(i));
                possible = target.fit(larger).isPresent() ? larger : possible;
            }
            return target.fit(possible).orElseThrow().posterior();
        });
    }

    double probability(Predicate<Subset> event) {
        double sum = 0;
        for (Draw member : members) {
            sum += event.test(member.subset()) ? member.weight() : 0;
        }
        return Math.min(1, sum);
    }

    /**
     * Returns a coefficient's posterior, whose mass at zero is exactly what the search found.
     *
     * @param unit the column's unit, or −1 if it is forced
     * @param best the best model, which stands in if no member holds the unit
     */
    Distribution coefficient(int column, int unit, double inclusion, Subset best) {
        List<Distribution> components = new ArrayList<>(List.of(new PointMass(0)));
        List<Double> weights = new ArrayList<>(List.of(0.0));
        for (int i = 0; i < members.size(); i++) {
            if (unit < 0 || members.get(i).subset().contains(unit)) {
                components.add(posteriors.get().get(i).coefficient(column));
                weights.add(members.get(i).weight());
            }
        }
        if (components.size() == 1) {
            components.add(posterior(target, best.contains(unit) ? best : best.flip(unit))
                    .coefficient(column));
            weights.add(1.0);
        }
        double scale =
                inclusion / weights.stream().mapToDouble(weight -> weight).sum();
        return Mixture.of(
                Vector.tabulate(weights.size(), i -> i == 0 ? 1 - inclusion : scale * weights.get(i)), components);
    }

    /**
     * Returns at most {@code count} models that stand for all the members. Those above a threshold keep their weights,
     * and each of the others that a systematic sample picks gets the threshold's (Fearnhead and Clifford 2003).
     */
    List<Draw> thinned(int count) {
        List<Draw> rest = new ArrayList<>(members);
        rest.sort(Comparator.comparingDouble(Draw::weight).reversed());
        int heavy = 1;
        double left = 1 - rest.get(0).weight();
        while (heavy < Math.min(count - 1, rest.size()) && rest.get(heavy).weight() * (count - heavy) >= left) {
            left -= rest.get(heavy++).weight();
        }
        List<Draw> kept = new ArrayList<>(rest.subList(0, heavy));
        rest.subList(0, heavy).clear();
        rest.sort(Comparator.comparing(Draw::subset));
        double threshold = left / (count - heavy);
        double due = threshold / 2;
        for (Draw member : rest) {
            due -= member.weight();
            if (due < 0 && kept.size() < count) {
                kept.add(new Draw(member.subset(), threshold));
                due += threshold;
            }
        }
        return kept;
    }

    static PooledPredictor predictor(Target target, List<Draw> models) {
        return new PooledPredictor(
                Vector.tabulate(models.size(), i -> models.get(i).weight()),
                models.stream()
                        .<Predictor>map(model -> posterior(target, model.subset()))
                        .toList());
    }

    PooledPredictor predictor() {
        return new PooledPredictor(
                Vector.tabulate(members.size(), i -> members.get(i).weight()),
                List.<Predictor>copyOf(posteriors.get()));
    }
}
