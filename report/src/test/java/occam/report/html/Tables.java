package occam.report.html;

import java.util.Random;
import java.util.stream.IntStream;
import occam.core.table.MemoryTable;
import occam.pipeline.Problem;
import occam.report.Pictures;

/** Tables that reports must cope with. */
final class Tables {
    private Tables() {}

    /** Returns weak effects of columns with hostile names, on scales from 10⁻⁹ to 10⁶, and of a category. */
    static Problem awkward() {
        Random random = new Random(1);
        double[] y = random.doubles(60).toArray();
        MemoryTable.Builder table = MemoryTable.builder();
        double scale = 1e-9;
        for (String name : Pictures.AWKWARD_NAMES) {
            double[] x = random.doubles(y.length).toArray();
            for (int i = 0; i < y.length; i++) {
                y[i] += 0.35 * x[i];
                x[i] *= scale;
            }
            table.numbers(name, x);
            scale *= 1000;
        }
        String[] kinds =
                IntStream.range(0, y.length).mapToObj(i -> "<script>" + i % 3).toArray(String[]::new);
        return Problem.of(table.labels("</svg>", kinds).numbers("<script>y", y).build(), "<script>y");
    }
}
