package occam.report.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @ParameterizedTest
    @CsvSource({
        "12.3456, 12.35, 12.35",
        "0.0012, 0.001200, 0.0012",
        "-0.5, -0.5000, -0.5",
        "123456.7, 123457, 123457",
        "9.99999, 10.00, 10",
        "99999999, 1.000e8, 1e8",
        "-1.23456e-7, -1.235e-7, -1.235e-7",
        "1000, 1000, 1000",
        "-0.0, 0, 0",
        "NaN, n/a, n/a",
        "-Infinity, n/a, n/a"
    })
    void writesSignificantDigits(double value, String significant, String brief) {
        assertThat(Numbers.significant(value)).isEqualTo(significant);
        assertThat(Numbers.brief(value)).isEqualTo(brief);
    }

    @Property(tries = 300, seed = "1")
    void significantDigitsReadBack(@ForAll int mantissa, @ForAll @IntRange(min = -290, max = 290) int exponent) {
        double value = mantissa * Math.pow(10, exponent);
        // Half a unit in the fourth digit is at most 5e-4 of the value.
        assertThat(Double.parseDouble(Numbers.significant(value))).isCloseTo(value, within(5e-4 * Math.abs(value)));
        assertThat(Double.parseDouble(Numbers.exact(value))).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource({
        "0, <0.001, <0.1%",
        "0.0004, <0.001, <0.1%",
        "0.25, 0.250, 25.0%",
        "0.9996, >0.999, >99.9%",
        "NaN, n/a, n/a"
    })
    void probabilitiesNeverLookCertain(double p, String probability, String percent) {
        assertThat(Numbers.probability(p)).isEqualTo(probability);
        assertThat(Numbers.percent(p)).isEqualTo(percent);
    }

    @Test
    void bayesFactorsDoNotOverflow() {
        assertThat(Numbers.fromLog(Math.log(20))).isEqualTo("20.0");
        assertThat(Numbers.fromLog(1000)).isEqualTo("1.97e434"); // 1000 / ln 10 = 434.2945
        assertThat(Numbers.fromLog(-1000)).isEqualTo("5.08e-435");
        assertThat(Numbers.fromLog(400 * Math.log(10) - 1e-6)).isEqualTo("1.00e400");
        assertThat(Numbers.fromLog(Double.NEGATIVE_INFINITY)).isEqualTo("0");
    }

    @Test
    void writesCountsIntervalsAndBars() {
        assertThat(Numbers.count(-123456)).isEqualTo("-123,456");
        assertThat(Numbers.count(1200, "row")).isEqualTo("1,200 rows");
        assertThat(Numbers.fixed(-0.0001, 2)).isEqualTo("0.00");
        assertThat(Numbers.interval(1000.01, 1000.03)).isEqualTo("[1000.010, 1000.030]");
        assertThat(Numbers.interval(0, 0)).isEqualTo("[0, 0]");
        assertThat(Numbers.bar(0.25, 10)).isEqualTo("██▌");
    }
}
