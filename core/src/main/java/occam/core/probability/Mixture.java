package occam.core.probability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ArraySampler;

/** One quantity pooled over several models: p(λ | y) = Σ Pr(Mᵢ | y) p(λ | y, Mᵢ). */
public final class Mixture implements Distribution {
    private final double[] weights;
    private final List<Distribution> components;

    private Mixture(double[] weights, List<Distribution> components) {
        this.weights = weights;
        this.components = List.copyOf(components);
    }

    /**
     * Pools the components. The weights are scaled to sum to 1, components of weight 0 are left out, and a component
     * that is itself a mixture is replaced by its parts.
     */
    public static Mixture of(Vector weights, List<? extends Distribution> components) {
        Vector shares = shares(weights, components.size());
        List<Double> kept = new ArrayList<>();
        List<Distribution> parts = new ArrayList<>();
        for (int i = 0; i < shares.size(); i++) {
            if (shares.get(i) == 0) {
                continue;
            }
            if (components.get(i) instanceof Mixture inner) {
                for (double weight : inner.weights) {
                    kept.add(shares.get(i) * weight);
                }
                parts.addAll(inner.components);
            } else {
                kept.add(shares.get(i));
                parts.add(components.get(i));
            }
        }
        return new Mixture(kept.stream().mapToDouble(Double::doubleValue).toArray(), parts);
    }

    /** Checks that there is one weight, zero or more, for each of {@code count} models, and scales them to sum to 1. */
    public static Vector shares(Vector weights, int count) {
        if (weights.size() != count) {
            throw new InvalidInputException(
                    "There are %d weights for %d models. Give one for each.", weights.size(), count);
        }
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += Require.nonNegative("A model's weight", weights.get(i));
        }
        double total = Require.positive("The sum of the models' weights", sum);
        return Vector.tabulate(count, i -> weights.get(i) / total);
    }

    /** Returns the probability of each of {@link #components}. */
    public Vector weights() {
        return Vector.of(weights);
    }

    /** Returns the distributions that are pooled. */
    public List<Distribution> components() {
        return components;
    }

    @Override
    public double mean() {
        return average(Distribution::mean);
    }

    /** Returns Σ Prᵢ (Varᵢ + (Eᵢ − E)²): the variance within the models plus that between them. */
    @Override
    public double variance() {
        double mean = mean();
        return average(part -> part.variance() + (part.mean() - mean) * (part.mean() - mean));
    }

    @Override
    public double logDensity(double x) {
        double[] terms = Dense.tabulate(
                weights.length, i -> Math.log(weights[i]) + components.get(i).logDensity(x));
        return LogSum.of(terms);
    }

    @Override
    public double massAt(double x) {
        return average(part -> part.massAt(x));
    }

    @Override
    public double cumulative(double x) {
        return Math.min(1, average(part -> part.cumulative(x)));
    }

    @Override
    public double quantile(double p) {
        return new MixtureQuantiles(weights, components).at(p);
    }

    @Override
    public Interval interval(double level) {
        MixtureQuantiles quantiles = new MixtureQuantiles(weights, components);
        return new Interval(quantiles.at((1 - level) / 2), quantiles.at((1 + level) / 2));
    }

    /** Returns the likeliest point mass if it outweighs the continuous part, and otherwise that part's highest peak. */
    @Override
    public double mode() {
        double continuous = average(part -> part instanceof PointMass ? 0 : 1);
        return components.stream()
                .filter(PointMass.class::isInstance)
                .map(Distribution::mode)
                .distinct()
                .max(Comparator.comparingDouble(this::massAt))
                .filter(atom -> massAt(atom) > continuous)
                .orElseGet(() -> modes().get(0));
    }

    /** Returns the peaks of the continuous part's density, the highest first. */
    public List<Double> modes() {
        return MixturePeaks.of(this);
    }

    @Override
    public double draw(UniformRandomProvider random) {
        double left = random.nextDouble();
        int i = 0;
        while (i < weights.length - 1 && left >= weights[i]) {
            left -= weights[i++];
        }
        return components.get(i).draw(random);
    }

    /** Returns {@code count} values in random order, of which {@link #allotment} says how many each component gives. */
    public double[] draws(int count, UniformRandomProvider random) {
        int[] allotted = allotment(count);
        double[] draws = new double[count];
        int next = 0;
        for (int i = 0; i < allotted.length; i++) {
            for (int d = 0; d < allotted[i]; d++) {
                draws[next++] = components.get(i).draw(random);
            }
        }
        return ArraySampler.shuffle(random, draws);
    }

    /** Returns count × Pr(Mᵢ | y) for each component, rounded by largest remainder so that they sum to count. */
    public int[] allotment(int count) {
        Require.atLeast("The number of draws", count, 0);
        int[] allotted = new int[weights.length];
        Arrays.setAll(allotted, i -> (int) (count * weights[i]));
        List<Integer> neediest = IntStream.range(0, weights.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> allotted[i] - count * weights[i]))
                .limit(count - Arrays.stream(allotted).sum())
                .toList();
        neediest.forEach(i -> allotted[i]++);
        return allotted;
    }

    private double average(ToDoubleFunction<Distribution> quantity) {
        double sum = 0;
        for (int i = 0; i < weights.length; i++) {
            sum += weights[i] * quantity.applyAsDouble(components.get(i));
        }
        return sum;
    }
}
