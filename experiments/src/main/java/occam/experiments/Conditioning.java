package occam.experiments;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.experiments.method.Method;
import occam.pipeline.Job;
import occam.pipeline.Problem;
import org.apache.commons.math3.stat.StatUtils;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.SingularOps_DDRM;

/** The base-10 logarithm of the largest singular value over the smallest, for selected columns once standardised. */
final class Conditioning {
    /** A double holds 16 digits, so columns conditioned any worse are singular. */
    static final double SINGULAR = 16;

    /** Rounding alone keeps exactly dependent columns this far from singular. */
    private static final double ROUNDING = 1e-14;

    private Conditioning() {}

    static double of(Problem training, Method method, List<String> selected) {
        Dataset data =
                Job.start(training, method.roles(), method.featureRoles(), true).load(training.execution());
        Layout layout = data.layout();
        Set<String> chosen = Set.copyOf(selected);
        return of(IntStream.range(0, layout.terms().size())
                .filter(term -> chosen.contains(layout.terms().get(term).name()))
                .flatMap(term -> Arrays.stream(layout.columnsOf(term)))
                .mapToObj(data::column)
                .toArray(double[][]::new));
    }

    static double of(double[][] columns) {
        if (columns.length == 0) {
            return 0;
        }
        if (columns.length >= columns[0].length || Arrays.stream(columns).anyMatch(x -> StatUtils.variance(x) == 0)) {
            return SINGULAR;
        }
        double[] values = SingularOps_DDRM.singularValues(
                new DMatrixRMaj(Arrays.stream(columns).map(StatUtils::normalize).toArray(double[][]::new)));
        double ratio = StatUtils.min(values) / StatUtils.max(values);
        return ratio < ROUNDING ? SINGULAR : Math.log10(1 / ratio);
    }
}
