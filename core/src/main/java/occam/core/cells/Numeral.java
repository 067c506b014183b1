package occam.core.cells;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as people write it, read both ways. A reading that the spelling rules out is NaN.
 *
 * @param withPoint its value if the decimal mark is a point
 * @param withComma its value if the decimal mark is a comma
 * @param unit its currency, percent sign or unit, or ""
 */
public record Numeral(double withPoint, double withComma, String unit) {
    /** Returns the number that a clean word spells, or null. */
    public static @Nullable Numeral parse(String word) {
        return isRuledOut(word) ? null : Decorated.parse(word);
    }

    /** Returns whether a glance shows that a word is no number. */
    public static boolean isRuledOut(String word) {
        return !Spelling.hasDigit(word) || Character.isLetter(word.charAt(0)) || word.endsWith(",");
    }

    /** Returns its value with a decimal point or, if the spelling rules that out, with a comma. */
    public double value() {
        return Double.isNaN(withPoint) ? withComma : withPoint;
    }

    /** Returns its value with a decimal point, unless it has a comma that need not group thousands, as 1,234 has. */
    public double withLikelyPoint() {
        return Math.abs(withPoint) > Math.abs(withComma) ? Double.NaN : withPoint;
    }

    /** Returns whether it could be either of two numbers, as {@code 1,234} could. */
    public boolean isAmbiguous() {
        return withPoint < withComma || withPoint > withComma;
    }

    /** Grouped digits, accountants' signs and units, whose patterns are compiled only if a cell needs them. */
    private static final class Decorated {
        private static final int LONGEST = 100;
        private static final Pattern BRACKETED = Pattern.compile("^(\\p{Sc}?) ?\\((.+)\\)( ?[\\p{Sc}%]?)$");
        private static final Pattern PARTS = Pattern.compile("(?<sign>[-+]?)(?:(?<currency>\\p{Sc}) ?(?<inner>-?))?"
                + "(?<digits>[.,]?\\d(?:[\\d.,' ]*\\d)?[.,]?)(?:[eE](?<exponent>[-+]?\\d{1,3}))?(?<trailing>-?)"
                + "(?<unit> ?[\\p{Sc}%]| ?°[CF]?| \\p{L}[\\p{L}/²³]{0,7})?");
        private static final Pattern POINT =
                Pattern.compile("(\\d*|[1-9]\\d{0,2}([,' ])\\d{3}(\\2\\d{3})*|[1-9]\\d?(,\\d\\d)+,\\d{3})(\\.\\d*)?");
        private static final Pattern COMMA = Pattern.compile("(\\d*|[1-9]\\d{0,2}([.' ])\\d{3}(\\2\\d{3})*)(,\\d*)?");

        static @Nullable Numeral parse(String word) {
            if (word.length() > LONGEST) {
                return null;
            }
            if (isGroupedDigits(word)) {
                return of("", word, "", "");
            }
            String text = Spelling.typewritten(word);
            Matcher parts = PARTS.matcher(
                    text.indexOf('(') < 0 ? text : BRACKETED.matcher(text).replaceFirst("-$1$2$3"));
            if (!parts.matches()) {
                return null;
            }
            String sign = group(parts, "sign") + group(parts, "inner") + group(parts, "trailing");
            String unit = (group(parts, "currency") + group(parts, "unit")).strip();
            int exponent = Integer.parseInt(group(parts, "exponent").isEmpty() ? "0" : group(parts, "exponent"));
            return of(sign, group(parts, "digits"), "e" + (unit.equals("%") ? exponent - 2 : exponent), unit);
        }

        private static boolean isGroupedDigits(String word) {
            for (int i = 0; i < word.length(); i++) {
                char symbol = word.charAt(i);
                if ((symbol < '0' || symbol > '9') && symbol != '.' && symbol != ',') {
                    return false;
                }
            }
            return true;
        }

        private static @Nullable Numeral of(String sign, String digits, String power, String unit) {
            double withPoint = value(sign, digits, power, POINT, '.');
            double withComma = value(sign, digits, power, COMMA, ',');
            return Double.isNaN(withPoint) && Double.isNaN(withComma) ? null : new Numeral(withPoint, withComma, unit);
        }

        private static double value(String sign, String digits, String power, Pattern grammar, char mark) {
            if (sign.length() > 1 || !grammar.matcher(digits).matches()) {
                return Double.NaN;
            }
            StringBuilder plain = new StringBuilder(sign);
            for (int i = 0; i < digits.length(); i++) {
                char symbol = digits.charAt(i);
                if (symbol == mark || Character.isDigit(symbol)) {
                    plain.append(symbol == mark ? '.' : symbol);
                }
            }
            double value = Double.parseDouble(plain.append(power).toString());
            return Double.isFinite(value) ? value : Double.NaN;
        }

        private static String group(Matcher matcher, String name) {
            return Objects.requireNonNullElse(matcher.group(name), "");
        }
    }
}
