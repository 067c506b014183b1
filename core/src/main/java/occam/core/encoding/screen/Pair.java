package occam.core.encoding.screen;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.encoding.feature.CurveFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.PairFeature;
import occam.core.encoding.feature.ProductFeature;
import occam.core.encoding.feature.Spline;
import occam.core.linalg.Basis;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;

/** Two features, in the table's order. Their straight factors make a product, and their bends let it curve. */
record Pair(Side first, Side second) {
    String name() {
        return first.name + ":" + second.name;
    }

    int straight() {
        return first.straight * second.straight;
    }

    int width() {
        return first.values.length * second.values.length;
    }

    /** Returns the straight columns and then the curved ones. */
    List<double[]> columns() {
        List<double[]> columns = new ArrayList<>();
        for (int[] pick : picks()) {
            columns.add(times(first.values[pick[0]], second.values[pick[1]]));
        }
        return columns;
    }

    /** Returns whether the product says more than the two do alone, which that of two flags never set together does not. */
    boolean isNew() {
        List<double[]> all = new ArrayList<>(List.of(Dense.ones(first.values[0].length)));
        all.addAll(Arrays.asList(first.values).subList(0, first.straight));
        all.addAll(Arrays.asList(second.values).subList(0, second.straight));
        int alone = all.size();
        all.addAll(columns().subList(0, straight()));
        Basis basis = new Basis(
                all.size(),
                (i, j) -> ForwardFit.dot(all.get(i), all.get(j)),
                i -> Rounding.PRODUCTS * ForwardFit.dot(all.get(i), all.get(i)));
        return Arrays.stream(basis.pick(IntStream.range(0, all.size()).toArray()))
                .anyMatch(column -> column >= alone);
    }

    /** Returns the product and, if either feature can bend, its curve. */
    List<Feature> features(long rivals) {
        List<List<Spline>> columns = picks().stream()
                .map(pick -> List.of(first.factors.get(pick[0]), second.factors.get(pick[1])))
                .toList();
        Feature product = new PairFeature(
                name(), columns.stream().limit(straight()).map(Pair::monomial).toList(), rivals);
        return width() == straight()
                ? List.of(product)
                : List.of(product, new CurveFeature(name(), columns.subList(straight(), width()), straight() > 1, 1));
    }

    private List<int[]> picks() {
        List<int[]> picks = new ArrayList<>();
        int straight = 0;
        for (int a = 0; a < first.values.length; a++) {
            for (int b = 0; b < second.values.length; b++) {
                picks.add(a < first.straight && b < second.straight ? straight++ : picks.size(), new int[] {a, b});
            }
        }
        return picks;
    }

    private static ProductFeature.Monomial monomial(List<Spline> lines) {
        return new ProductFeature.Monomial(
                lines.get(0).column() + ":" + lines.get(1).column(),
                lines.stream()
                        .map(line -> new ProductFeature.Factor(line.column(), line.centre(), 1))
                        .toList());
    }

    static double[] times(double[] a, double[] b) {
        return Dense.multiply(new double[a.length], a, b);
    }
}
