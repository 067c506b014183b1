package occam.report.plot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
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
