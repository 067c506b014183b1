package occam.core.encoding.screen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import occam.core.encoding.feature.Spline;
import org.junit.jupiter.api.Test;

class BendsTest {
    private static final double[] SKEWED =
            new SplittableRandom(1).doubles(300).map(u -> Math.exp(4 * u)).toArray();

    @Test
    void eachBendIsCentredUncorrelatedWithTheLineAndOfEqualVariance() {
        List<Spline> bends = new Bends("x", SKEWED).bends(8, 0);
        assertThat(bends).hasSize(8);
        for (Spline bend : bends) {
            double[] values = bend.at(SKEWED);
            assertThat(Arrays.stream(values).sum()).isCloseTo(0, within(1e-8));
            assertThat(ForwardFit.dot(values, SKEWED)).isCloseTo(0, within(1e-6));
            assertThat(ForwardFit.dot(values, values) / SKEWED.length).isCloseTo(1.0 / 8, within(1e-9));
        }
    }

    @Test
    void thePiecesEqualTheSumOfCubesAndEndAsLines() {
        for (Spline bend : new Bends("x", SKEWED).bends(5, 0)) {
            for (double x = -20; x < 80; x += 0.37) {
                double sum = bend.level() + bend.slope() * (x - bend.centre());
                for (int k = 0; k < 3; k++) {
                    sum += bend.cubes().get(k)
                            * Math.pow(Math.max(0, x - bend.knots().get(k)), 3);
                }
                assertThat(bend.at(new double[] {x})[0]).isCloseTo(sum, within(1e-6));
            }
            for (int side : new int[] {-1, 1}) {
                double[] far = bend.at(new double[] {side * 100, side * 1000, side * 1900});
                assertThat(far[1] - far[0]).isCloseTo(far[2] - far[1], withinPercentage(1e-7));
            }
        }
    }

    @Test
    void tiesLeaveKnotsForTheOtherValues() {
        double[] mostlyZero = Arrays.stream(SKEWED).map(x -> x < 30 ? 0 : x).toArray();
        assertThat(new Bends("x", mostlyZero).bends(8, 0).size()).isGreaterThanOrEqualTo(4);
        assertThat(new Bends("x", new double[] {1, 2, 1, 2}).bends(8, 0)).isEmpty();
        assertThat(new Bends("x", new double[] {1, 2, 1, 7}).bends(8, 0)).hasSize(1);
        assertThat(new Bends("x", new double[] {3, 3, 3}).line()).isEmpty();
    }

    @Test
    void aValueOfFewRowsIsNoKnot() {
        double[] cars = IntStream.range(0, 200)
                .mapToDouble(i -> i < 196 ? i % 4 : i - 192)
                .toArray();

        assertThat(new Bends("x", cars)
                        .bends(8, 5).stream()
                                .flatMap(bend -> bend.knots().stream())
                                .distinct())
                .containsExactly(0.0, 1.0, 2.0, 3.0);
    }

    @Test
    void aTentIsItsValuesIndicatorLessALine() {
        double[] codes =
                IntStream.range(0, 90).mapToDouble(i -> 10 + 5 * (i % 9)).toArray();
        Spline tent = new Bends("x", codes).tents(new double[] {10, 15, 30}).get(1);

        assertThat(Arrays.stream(codes))
                .allSatisfy(x -> assertThat(tent.at(new double[] {x})[0] - tent.level() - tent.slope() * (x - 30))
                        .isCloseTo(x == 15 ? tent.weight() : 0, within(1e-12)));
        assertThat(ForwardFit.dot(tent.at(codes), codes)).isCloseTo(0, within(1e-9));
    }
}
