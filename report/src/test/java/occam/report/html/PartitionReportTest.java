package occam.report.html;

import static occam.report.Pictures.BLUE;
import static occam.report.Pictures.VERMILION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.table.MemoryTable;
import occam.datasets.Datasets;
import occam.multilevel.PartitionOptions;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.report.Page;
import occam.report.Pictures;
import occam.report.plot.Figure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionReportTest {
    private static Page page(Problem problem, PartitionOptions options) {
        return Report.of(Occam.partition(problem, options));
    }

    private static PartitionOptions by(String text) {
        return PartitionOptions.DEFAULTS.with("by", text);
    }

    /** Returns the pixel across of each point of one colour, without the legend's. */
    private static List<Double> points(Figure figure, String colour) {
        return Pictures.shapes(figure, "fill", colour).stream()
                .filter(shape -> shape.length < 20 && shape[1] > 25)
                .map(shape -> shape[0])
                .toList();
    }

    @Test
    void theNileBreaksAfter1898() {
        Page page = page(Problem.of(Datasets.load("nile"), "flow"), by("order:year"));
        assertThat(Pictures.drawn(page))
                .containsExactly(
                        "Rows by block",
                        "Coefficients by block",
                        "Probability of a break",
                        "Break posteriors",
                        "Score by number of blocks",
                        "Residuals");
        // Cobb (1978) dates the change to 1898, the 28th of the hundred years.
        Figure rows = Pictures.figure(page, "Rows by block");
        assertThat(points(rows, BLUE)).hasSize(28).allMatch(x -> x < Pictures.x(rows, "1900"));
        assertThat(points(rows, VERMILION)).hasSize(72);
        Figure posterior = Pictures.figure(page, "Break posteriors");
        double[] tallest = Pictures.shapes(posterior, "fill", BLUE).stream()
                .max(Comparator.comparingDouble(box -> box[1] - box[3]))
                .orElseThrow();
        assertThat((tallest[0] + tallest[2]) / 2).isCloseTo(Pictures.x(posterior, "1898"), within(0.2));
    }

    @Test
    void sampledRowsKeepTheirBlocksAlongDates() {
        int size = 6000;
        Random random = new Random(1);
        LocalDate[] days = IntStream.range(0, size)
                .mapToObj(LocalDate.of(2000, 1, 1)::plusDays)
                .toArray(LocalDate[]::new);
        double[] y = IntStream.range(0, size)
                .mapToDouble(i -> i % 7 == 0 ? Double.NaN : random.nextGaussian() + (days[i].getYear() < 2010 ? 0 : 20))
                .toArray();
        Problem problem = Problem.of(
                MemoryTable.builder().dates("day", days).numbers("y", y).build(), "y");
        Figure rows = Pictures.figure(page(problem, by("order:day").with("blocks", "2")), "Rows by block");
        assertThat(rows.caption()).contains("of the 5,142 rows");
        double change = Pictures.x(rows, "2010");
        assertThat(points(rows, BLUE)).hasSizeGreaterThan(1000).allMatch(x -> x <= change);
        assertThat(points(rows, VERMILION)).hasSizeGreaterThan(600).allMatch(x -> x >= change - 0.1);
    }

    @Test
    void adjustingForTheOtherFeatureLeavesEachBlockOnItsLine() {
        Random random = new Random(2);
        double[] a = random.doubles(80).toArray();
        double[] b = random.doubles(80).toArray();
        String[] site = IntStream.range(0, 80).mapToObj(i -> "site " + i % 4).toArray(String[]::new);
        double[] y = IntStream.range(0, 80)
                .mapToDouble(i -> (i % 2 == 0 ? 5 : -5) * a[i] + 20 * b[i] + 0.01 * random.nextGaussian())
                .toArray();
        MemoryTable table = MemoryTable.builder()
                .labels("site", site)
                .numbers("a", a)
                .numbers("b", b)
                .numbers("y", y)
                .build();
        Figure rows = Pictures.figure(page(Problem.of(table, "y"), by("groups:site")), "Rows by block");
        assertThat(Pictures.labels(rows)).containsSubsequence("site 0", "site 2", "site 1", "site 3", "a", "b");
        Figure alongA = Pictures.panel(rows, 1);
        double[] line = Pictures.shapes(alongA, "stroke", BLUE).get(1);
        List<double[]> circles = Pictures.shapes(alongA, "fill", BLUE);
        assertThat(circles.subList(1, circles.size())).hasSize(40).allSatisfy(circle -> {
            double share = (circle[0] + circle[2] - line[0]) / (line[2] - line[0]);
            assertThat(circle[1]).isCloseTo(line[1] + share * (line[3] - line[1]), within(1.5));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"rows", "order:=1+1", "groups:</svg>", "tree"})
    void everyKindIsDrawnWithAwkwardNames(String kind) {
        Problem problem = Tables.awkward();
        assertThat(Pictures.drawn(page(problem, by(kind).with("max-blocks", "2"))))
                .contains("Rows by block", "Residuals");
        assertThat(Pictures.labels(
                        page(problem, by(kind).with("blocks", "2")).figures().get(0)))
                .anyMatch(label -> label.startsWith("Block 2"));
    }
}
