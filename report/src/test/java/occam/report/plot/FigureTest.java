package occam.report.plot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.LocalDate;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import occam.core.linalg.Matrix;
import occam.report.Pictures;
import occam.report.plot.Charts.Estimate;
import occam.report.plot.Charts.Reading;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class FigureTest {
    private static List<String> ticks(Axis axis, double... values) {
        return Ticks.along(axis.spanning(DoubleStream.of(values)), 5).stream()
                .map(tick -> tick.label().shown())
                .toList();
    }

    @Test
    void ticksAreRoundAndReadable() {
        assertThat(ticks(Axis.linear("").from(0).to(1))).containsExactly("0", "0.2", "0.4", "0.6", "0.8", "1.0");
        assertThat(ticks(Axis.linear(""), -3e-9, 3e-9)).containsExactly("−2×10⁻⁹", "0", "2×10⁻⁹");
        assertThat(ticks(Axis.linear(""), 1e9, 1e9 + 2)).startsWith("1000000000.0", "1000000000.5");
        assertThat(ticks(Axis.whole(""), 1, 3)).containsExactly("1", "2", "3");
        assertThat(ticks(Axis.log(""), 0, 0.01, 100)).containsExactly("0.01", "0.1", "1", "10", "100");
        assertThat(ticks(Axis.log(""), 1e-10, 1e10)).containsExactly("10⁻¹⁰", "10⁻⁵", "10⁰", "10⁵", "10¹⁰");
    }

    @Property(tries = 300, seed = "2")
    void anyRangeHasDistinctTicksInside(
            @ForAll short start, @ForAll short width, @ForAll @IntRange(min = -200, max = 200) int exponent) {
        double unit = Math.pow(10, exponent);
        Scale scale = Axis.linear("").spanning(DoubleStream.of(start * unit, (start + width) * unit));
        double slack = 1e-8 * (scale.to() - scale.from());
        assertThat(Ticks.along(scale, 5))
                .hasSizeBetween(2, 6)
                .allSatisfy(tick -> assertThat(tick.value()).isBetween(scale.from() - slack, scale.to() + slack))
                .extracting(tick -> tick.label().shown())
                .doesNotHaveDuplicates();
    }

    @Test
    void aMarkLiesAtItsTick() {
        Plot plot = Plot.of(Axis.log("").from(1).to(1000), Axis.bare("")).with(Mark.vertical(Style.GUIDE, 100));
        Figure figure = Figure.of("", "", plot);
        Element tick =
                Pictures.elements(figure, "text").get(Pictures.labels(figure).indexOf("100"));
        String path = Pictures.elements(figure, "path").get(0).getAttribute("d");
        assertThat(Double.parseDouble(path.substring(1, path.indexOf(' '))))
                .isCloseTo(Double.parseDouble(tick.getAttribute("x")), within(0.1));
    }

    @Test
    void awkwardNamesStayTextAndLongOnesAreShortened() {
        List<Estimate> estimates = Pictures.AWKWARD_NAMES.stream()
                .map(name -> new Estimate(name, 1, 0, 2))
                .toList();
        Figure figure = Figure.of("</title>" + (char) 0, "", Charts.intervals(Axis.linear("\"x\""), estimates));
        assertThat(Pictures.labels(figure))
                .containsAll(Pictures.AWKWARD_NAMES.subList(0, 5))
                .anySatisfy(label -> assertThat(label).matches("very long.{1,20}….{1,20}end"));
        assertThat(Pictures.elements(figure, "title"))
                .extracting(Element::getTextContent)
                .contains(Pictures.AWKWARD_NAMES.get(5));
    }

    @Test
    void longNamesThatDifferInTheMiddleStayApart() {
        List<Estimate> estimates = Stream.of("pay", "hours", "holidays", "x1", "x2")
                .map(topic ->
                        "How satisfied are you, all in all, with the " + topic + " of your current main employer?")
                .map(name -> new Estimate(name, 1, 0, 2))
                .toList();
        assertThat(Pictures.labels(Figure.of("", "", Charts.intervals(Axis.bare(""), estimates))))
                .hasSize(5)
                .doesNotHaveDuplicates()
                .allSatisfy(label -> assertThat(Label.small(label).width()).isLessThanOrEqualTo(210))
                .anySatisfy(label -> assertThat(label).contains("holidays of"));
    }

    @Test
    void aLongHeadingIsWrappedAndNotCut() {
        String heading = "sparse with correlated columns correlation=0.2 snr=0.5";
        Plot plot = Plot.of(Axis.bare(""), Axis.bare("")).headed(heading);
        List<String> lines = Pictures.labels(Figure.of("", "", plot, plot, plot));
        assertThat(String.join(" ", lines)).isEqualTo(String.join(" ", heading, heading, heading));
        assertThat(lines)
                .allSatisfy(line -> assertThat(Label.heading(line).width()).isLessThan(680 / 3.0));
    }

    @Test
    void equalIntervalsStandSideBySide() {
        List<Reading> readings = Stream.of("a", "b")
                .flatMap(name -> Stream.of(1, 100).map(x -> new Reading(x, new Estimate(name, 1, 0, 2))))
                .toList();
        Figure figure = Figure.of("", "", Charts.lines(Axis.log(""), Axis.bare(""), List.of("a", "b"), readings));
        double[] first = Pictures.shapes(figure, "stroke", Style.series(0).tint(0.6).colour)
                .get(0);
        double[] second = Pictures.shapes(figure, "stroke", Style.series(1).tint(0.6).colour)
                .get(0);
        double[] line = Pictures.shapes(figure, "stroke", Pictures.BLUE).get(1);
        assertThat(second[0] - first[0]).as("more than a line's width").isGreaterThan(2);
        assertThat((first[0] + second[0]) / 2).isCloseTo(line[0], within(0.11));
        assertThat(List.of(first[2], second[1], second[3])).containsExactly(first[0], first[1], first[3]);
    }

    @Test
    void datesFallOnTheStartsOfYearsMonthsOrDays() {
        double start = (double) LocalDate.of(2019, 3, 15).toEpochDay();
        assertThat(ticks(Axis.dates(""), start, start + 1200)).containsExactly("2020", "2021", "2022");
        assertThat(ticks(Axis.dates(""), start, start + 120))
                .containsExactly("2019-04", "2019-05", "2019-06", "2019-07");
        assertThat(ticks(Axis.dates(""), start, start + 2)).containsExactly("2019-03-15", "2019-03-16", "2019-03-17");
    }

    @Test
    void contoursFindBothCirclesAndStopAtTheEdge() {
        // Unit circles around (−2, 0) and, cut in half by the grid's edge, (4, 0).
        double[] grid =
                IntStream.rangeClosed(-40, 40).mapToDouble(i -> i / 10.0).toArray();
        DoubleBinaryOperator distance = (x, y) -> Math.min(Math.hypot(x + 2, y), Math.hypot(x - 4, y));
        Matrix values = Matrix.tabulate(81, 81, (i, j) -> -distance.applyAsDouble(grid[i], grid[j]));
        Mark region = new Contours(grid, grid, values).atLeast(-1, Style.PALE);
        double[] x = region.xs().toArray();
        double[] y = region.ys().toArray();
        assertThat(region.xs().filter(Double::isNaN)).hasSize(2);
        for (int i = 0; i < x.length; i++) {
            if (x[i] < 4) {
                // Interpolating over a step h misses a unit circle by at most h²/8.
                assertThat(distance.applyAsDouble(x[i], y[i])).isCloseTo(1, within(0.002));
            }
            if (i > 0 && !Double.isNaN(x[i] + x[i - 1])) {
                assertThat(Math.hypot(x[i] - x[i - 1], y[i] - y[i - 1])).isLessThan(0.15);
            }
        }
    }

    @Test
    void missingValuesAreLeftOutAndSeriesShareOneLegend() {
        double none = Double.NaN;
        Plot plot = Charts.lines(
                Axis.linear("x"),
                Axis.log("y"),
                List.of("ridge", "absent"),
                List.of(
                        new Reading(1, new Estimate("ridge", 2, none, none)),
                        new Reading(2, new Estimate("ridge", none, -1, Double.POSITIVE_INFINITY))));
        assertThat(Pictures.labels(Figure.of("", "", plot, plot, Plot.of(Axis.linear(""), Axis.whole("")))))
                .containsOnlyOnce("ridge")
                .doesNotContain("absent");
    }
}
