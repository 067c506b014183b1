package occam.benchmarks.nd4j;

import java.util.List;
import java.util.Locale;
import occam.benchmarks.harness.Bench;
import occam.benchmarks.harness.Goal;
import occam.benchmarks.harness.Suite;
import occam.benchmarks.harness.Timed;
import occam.core.Execution;
import occam.core.stats.Statistics;
import occam.datasets.synthetic.Generator;
import occam.datasets.synthetic.Sample;
import occam.nd4j.Nd4jData;
import occam.pipeline.Job;
import org.nd4j.linalg.factory.Nd4j;

/** Times the cross-products of an INDArray on native BLAS and on Occam's kernel, copying included in both. */
public final class Nd4jSuite implements Suite {
    private static final int REPEATS = 3;

    @Override
    public void run(Bench bench) {
        compare(bench, 1_000_000, 20);
        compare(bench, 300_000, 100);
        compare(bench, 40_000, 500);
        compare(bench, 10_000, 2000);
        bench.version("ND4J with " + Nd4j.factory().blas().getBlasVendor());
    }

    private static void compare(Bench bench, int rows, int width) {
        Sample sample = Generator.of(Generator.Kind.SPARSE, rows, width).generate(1);
        Nd4jData data = Nd4jData.of(
                Nd4j.createFromArray(sample.rows()),
                Nd4j.createFromArray(sample.data().target()));
        Timed<Statistics> blas = Timed.best(REPEATS, data::statistics);
        Timed<Statistics> own = Timed.best(
                REPEATS, () -> Statistics.of(Job.start(data.problem(), List.of(), true), Execution.DEFAULTS));
        requireSame(blas.result(), own.result());
        bench.speedUp(
                String.format(Locale.ROOT, "Native BLAS, %,d × %,d", rows, width),
                blas.seconds(),
                "Occam's kernel",
                own.seconds(),
                Goal.NONE);
    }

    private static void requireSame(Statistics blas, Statistics own) {
        int target = own.layout().width();
        for (int j = 0; j <= target; j++) {
            double scale = Math.sqrt(own.centred(j, j) * own.centred(target, target));
            if (!(Math.abs(blas.centred(j, target) - own.centred(j, target)) <= 1e-12 * scale)) {
                throw new IllegalStateException("The two kernels disagree in column " + j + ".");
            }
        }
    }
}
