package occam.selection.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.core.linalg.Elimination;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.predict.CompactPosterior;
import occam.core.stats.CrossProducts;
import occam.selection.space.Subset;

/** Gives the average of the visited models as one posterior over the layout's columns, with its mean and covariance. */
final class Averaging {
    /** The factor's step, in standard errors of a column's slope alone. Variances are good to about this share. */
    private static final double STEP = 1e-4;

    private final SparseMixedModel model;
    private final CrossProducts products;
    private final int width;
    private final int[] forced;
    /** By column: its regression on the forced ones, whose weights make up for its own. */
    private final double[][] slopes;

    private final List<GivenBackground> parts = new ArrayList<>();
    private final double[] mean;
    private double noise;

    Averaging(SparseMixedModel model, List<Visits.Visit> visits) {
        this.model = model;
        this.products = model.problem.products();
        this.width = products.layout().width();
        this.forced = model.flat.forced();
        this.slopes = IntStream.range(0, width).mapToObj(model.flat::slopes).toArray(double[][]::new);
        this.mean = new double[model.effects.count()];
        double total = visits.stream().mapToDouble(Visits.Visit::weight).sum();
        Map<Integer, Map<Subset, Double>> byStep = new TreeMap<>();
        visits.forEach(visit -> byStep.computeIfAbsent(visit.step(), step -> new LinkedHashMap<>())
                .merge(visit.large(), visit.weight() / total, Double::sum));
        byStep.forEach((step, subsets) -> parts.add(new GivenBackground(model, model.backgrounds.get(step), subsets)));
        for (GivenBackground part : parts) {
            Dense.addScaled(mean, part.share, part.mean, mean.length);
            noise += part.share * part.noise;
        }
    }

    CompactPosterior posterior() {
        double[] weights = byColumn(mean);
        double[] alone = model.flat.slopes(width);
        for (int f = 0; f < forced.length; f++) {
            weights[forced[f]] += alone[f];
        }
        boolean dense = mean.length + forced.length <= SparseMixedModel.MOST_CANDIDATES;
        double[][] covariance = dense ? covariance() : new double[0][];
        double[] variances = dense ? new double[width] : variances();
        int[] used = IntStream.range(0, width)
                .filter(j -> weights[j] != 0 || (dense ? covariance[j][j] : variances[j]) > 0)
                .toArray();
        boolean intercept = model.problem.intercept();
        Vector steps = withIntercept(used, 0, j -> dense ? STEP * Math.sqrt(noise / model.flat.raw(j, j)) : 0);
        return new CompactPosterior(
                Arrays.stream(used).boxed().toList(),
                Vector.tabulate(used.length, i -> intercept ? products.mean(used[i]) : 0),
                withIntercept(used, intercept ? products.mean(width) : 0, j -> weights[j]),
                withIntercept(used, intercept ? noise / products.totalWeight() : 0, j -> variances[j]),
                steps,
                dense
                        ? factor(
                                Dense.tabulate(used.length, used.length, (i, j) -> covariance[used[i]][used[j]]), steps)
                        : List.of(),
                noise,
                model.problem.noiseVariance().isPresent() ? Double.POSITIVE_INFINITY : (double) model.flat.freedom());
    }

    private static Vector withIntercept(int[] columns, double first, IntToDoubleFunction byColumn) {
        return Vector.tabulate(columns.length + 1, i -> i == 0 ? first : byColumn.applyAsDouble(columns[i - 1]));
    }

    private double[] byColumn(double[] byEffect) {
        double[] weights = model.effects.byColumn(byEffect, 1, width);
        double[] displaced = Dense.addCombination(new double[forced.length], weights, slopes);
        for (int f = 0; f < forced.length; f++) {
            weights[forced[f]] = -displaced[f];
        }
        return weights;
    }

    private double[][] covariance() {
        double[][] sum = new double[mean.length][mean.length];
        for (GivenBackground part : parts) {
            part.addCovariance(sum);
            double[] away = Dense.minus(part.mean, mean);
            for (int i = 0; i < mean.length; i++) {
                Dense.addScaled(sum[i], part.share * part.toScale() * away[i], away, mean.length);
            }
        }
        double[][] half = Dense.transpose(Arrays.stream(sum).map(this::byColumn).toArray(double[][]::new), width);
        double[][] covariance = Arrays.stream(half).map(this::byColumn).toArray(double[][]::new);
        double[][] inverse = model.flat.factor().inverse();
        for (int f = 0; f < forced.length; f++) {
            for (int g = 0; g < forced.length; g++) {
                covariance[forced[f]][forced[g]] += noise * inverse[f][g];
            }
        }
        return covariance;
    }

    /** Eliminates from the last column to the first, so that each row ends at its pivot. */
    private static List<Vector> factor(double[][] covariance, Vector steps) {
        Elimination factor = new Elimination(Dense.tabulate(covariance.length, j -> covariance[j][j]));
        List<Vector> rows = new ArrayList<>();
        for (int pivot = covariance.length - 1; pivot >= 0; pivot--) {
            if (factor.remaining(pivot) > Rounding.PRODUCTS * covariance[pivot][pivot]
                    && covariance[pivot][pivot] > 0) {
                double[] row = factor.eliminate(pivot, covariance[pivot], 0);
                rows.add(Vector.tabulate(pivot + 2, i -> i == 0 ? 0 : (double) Math.round(row[i - 1] / steps.get(i))));
            }
        }
        return rows;
    }

    /** Too many columns for a matrix have independent variances, scaled so that a typical row gets its due. */
    private double[] variances() {
        double[] squares = IntStream.range(0, mean.length)
                .mapToObj(model.effects::vector)
                .mapToDouble(Dense::squares)
                .toArray();
        double[] byEffect = new double[mean.length];
        double due = noise * forced.length / (double) model.flat.freedom();
        for (GivenBackground part : parts) {
            part.addVariances(byEffect, squares);
            due += part.share * part.typicalVariance();
        }
        double[] variances = model.effects.byColumn(byEffect, 2, width);
        for (int column : forced) {
            variances[column] = noise / model.flat.raw(column, column);
        }
        double typical = IntStream.range(0, width)
                        .mapToDouble(j -> variances[j] * model.flat.raw(j, j))
                        .sum()
                / (double) products.rows();
        return Dense.scale(variances, typical > 0 ? due / typical : 0);
    }
}
