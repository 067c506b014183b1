package occam.datasets.cells;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.SplittableRandom;
import occam.core.cells.Numeral;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JDK's parser, which rounds correctly, is the reference. */
class DecimalsTest {
    private final SplittableRandom random = new SplittableRandom(1);

    private static void check(String text) {
        double expected = Double.parseDouble(text);
        double actual = Decimals.parse(text, (byte) '.');
        if (Double.compare(actual, expected) != 0 || Decimals.parse(text.replace('.', ','), (byte) ',') != expected) {
            throw new AssertionError(text + " was read as " + actual);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0",
                "-0.0",
                "0e999",
                "9007199254740993",
                "9007199254740995",
                "18446744073709551616",
                "9999999999999999999",
                "0.000000000000000000000000123456789012345678",
                "1.7976931348623157e308",
                "4.9e-324",
                "1e-400",
                "1e23",
                "1e48",
                "1e-48",
                "0.99999999999999999",
                "1e-99999999999999999999",
                "0.5",
                "0.3"
            })
    void edgeCasesRoundCorrectly(String text) {
        assertThat(Decimals.parse(text, (byte) '.')).isEqualTo(Double.parseDouble(text));
        check(text);
    }

    @Test
    void randomDigitsRoundCorrectly() {
        for (int i = 0; i < 200_000; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(1, 24), 0, 10).forEach(text::append);
            text.insert(random.nextInt(text.length() + 1), '.');
            check((random.nextBoolean() ? "-" : "")
                    + text
                    + (random.nextBoolean() ? "e" + random.nextInt(-60, 60) : ""));
        }
    }

    @Test
    void numbersBesideAHalfwayPointRoundCorrectly() {
        for (int i = 0; i < 30_000; i++) {
            double below = Math.scalb(1 + random.nextDouble(), random.nextInt(-90, 130));
            BigDecimal halfway = new BigDecimal(below).add(new BigDecimal(Math.ulp(below) / 2));
            check(halfway.round(new MathContext(random.nextInt(16, 20))).toString());
            check(Double.toString(below));
        }
    }

    @Test
    void takesExactlyThePlainDecimals() {
        String symbols = "0123456789012345678901234567890123456789.-+eE:/ é";
        for (int i = 0; i < 50_000; i++) {
            StringBuilder text = new StringBuilder(i % 2 == 0 ? "" : "0.");
            random.ints(random.nextInt(12), 0, symbols.length()).forEach(k -> text.append(symbols.charAt(k)));
            boolean plain = text.toString().matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")
                    && Double.isFinite(Double.parseDouble(text.toString()));
            assertThat(!Double.isNaN(Decimals.parse(text.toString(), (byte) '.')))
                    .as("%s", text)
                    .isEqualTo(plain);
        }
    }

    @Test
    void theShortcutReadsAWordAsThePatternsDo() {
        for (int i = 0; i < 50_000; i++) {
            StringBuilder word = new StringBuilder(List.of("", "", "-", "+").get(random.nextInt(4)));
            random.ints(random.nextInt(1, 9), 0, 13).forEach(symbol -> word.append("0123456789.,.".charAt(symbol)));
            word.append(random.nextInt(8) == 0 ? "e" + random.nextInt(12) : "");
            Numeral plain = Numeral.parse(word.toString());
            // Nobody groups the digits before an exponent, which only the patterns allow.
            if (plain != null && !word.toString().matches(".*[.,]\\d{3}e.*")) {
                assertThat(Decimals.numeral(word.toString()))
                        .as(word.toString())
                        .isEqualTo(plain);
            }
        }
    }
}
