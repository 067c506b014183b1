package occam.core.fit;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Layout;
import occam.core.fit.noise.NoiseForm;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NoiseLaw;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.core.stats.CrossProducts;

/** The noise precision B = βW that a fit found. */
public final class FittedNoise {
    private final Layout layout;
    final NoiseForm form;
    final double[] theta;
    private final double beta;
    private final boolean identified;

    FittedNoise(Layout layout, NoiseForm form, Optimiser.Solution estimate, boolean identified) {
        this.layout = layout;
        this.form = form;
        this.theta = estimate.trial().theta();
        this.beta = estimate.optimum().beta();
        this.identified = identified;
    }

    /** Returns β. */
    public double precision() {
        return beta;
    }

    /** Returns whether the data determine β. They may not if the features can fit any target, or fit this one. */
    public boolean identified() {
        return identified;
    }

    /** Returns the hyperparameters of the shape W by name, such as {@code rho}. */
    public Map<String, Double> parameters() {
        return Collections.unmodifiableMap(form.describe(theta, beta));
    }

    /** Returns the standard deviations of any clusters' intercepts and slopes, such as {@code sd[site/dose]}, their correlations, and {@code sd[residual]}. */
    public Map<String, Double> deviations() {
        return Collections.unmodifiableMap(form.deviations(theta, beta));
    }

    /** Returns the {@link #parameters} and then the {@link #deviations}. */
    public Map<String, Double> described() {
        Map<String, Double> all = new LinkedHashMap<>(parameters());
        all.putAll(deviations());
        return Collections.unmodifiableMap(all);
    }

    /** Returns whether each trial of its hyperparameters takes some milliseconds. */
    public boolean isSlow() {
        return form.isSlow();
    }

    /** Returns how many hyperparameters the evidence chose. */
    public int freeParameters() {
        return form.freeParameters();
    }

    /** Returns each row's precision for groups, a variance function or robust noise, where outliers have low ones. */
    public Optional<Vector> rowPrecisions() {
        return form.rowWeights(theta).map(weights -> Vector.tabulate(weights.size(), i -> beta * weights.get(i)));
    }

    /** Returns the data rows, counted from 1, that robust noise gives under a quarter of the usual weight, least first. */
    public List<Long> outliers() {
        return form.outliers(theta);
    }

    /** Returns the cross-products of every column under the shape W, for a search over subsets. */
    public CrossProducts whitened(Execution execution) {
        return whitened(layout.featureColumns(), execution);
    }

    /** Returns those of some columns and the target. */
    public CrossProducts whitened(int[] columns, Execution execution) {
        return form.products(theta, columns, execution);
    }

    /** Returns the shapes among which the evidence chose, unless the shape was known. */
    public Optional<ShapeFamily> family(Execution execution) {
        List<double[]> grids = form.grids();
        int[] free = IntStream.range(0, grids.size())
                .filter(j -> grids.get(j).length > 0)
                .toArray();
        Function<Vector, double[]> whole = point -> {
            double[] moved = theta.clone();
            IntStream.range(0, free.length).forEach(f -> moved[free[f]] = point.get(f));
            return moved;
        };
        int[] columns = layout.featureColumns();
        return !form.searches()
                ? Optional.empty()
                : Optional.of(new ShapeFamily(
                        Vector.tabulate(free.length, f -> theta[free[f]]),
                        Arrays.stream(free)
                                .mapToObj(j -> Vector.of(grids.get(j)))
                                .toList(),
                        point -> form.logPrior(whole.apply(point)),
                        point -> form.products(whole.apply(point), columns, execution)));
    }

    /** Returns the predictor that averages regressions which were fitted under the shape W. */
    public Predictor predictor(Vector probabilities, List<? extends LinearPredictor> models) {
        int[] columns = models.stream()
                .map(LinearPredictor::columns)
                .flatMap(Collection::stream)
                .mapToInt(Integer::intValue)
                .distinct()
                .sorted()
                .toArray();
        NoiseLaw law = form.law(theta, columns, models.get(0));
        if (!law.equals(NoiseLaw.Constant.PLAIN)) {
            return new PooledPredictor(probabilities, List.copyOf(models), Optional.of(law));
        }
        return models.size() == 1 ? models.get(0) : new PooledPredictor(probabilities, List.copyOf(models));
    }

    /** Returns what the user should know about the shape. */
    public List<String> warnings() {
        return form.warnings(theta);
    }
}
