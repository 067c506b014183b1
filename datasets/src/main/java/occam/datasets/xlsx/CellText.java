package occam.datasets.xlsx;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;

/** Spells what a workbook's cells store: numbers as they were typed, and dates as in ISO 8601. */
final class CellText {
    private static final double MILLISECONDS_A_DAY = 86_400_000;

    /** Excel counts a 29 February 1900, as day 60. */
    private static final int FIRST_TRUE_DAY = 61;

    private static final int FIRST_DAY = -693_593;
    private static final int LAST_DAY = 2_958_465;

    private static final Pattern CURRENCY = Pattern.compile("\\p{Sc}");
    private static final Pattern UNIT_WORD = Pattern.compile("\" ?(°[CF]?|\\p{L}[\\p{L}/²³]{0,7}) ?\"");

    private final List<String> strings = new ArrayList<>();
    private final BitSet dateStyles = new BitSet();
    private final List<String> unitsByStyle = new ArrayList<>();
    private final boolean from1904;
    private final boolean decimalComma;

    CellText(boolean from1904, boolean decimalComma) {
        this.from1904 = from1904;
        this.decimalComma = decimalComma;
    }

    void readStrings(Xml xml) throws XMLStreamException {
        while (xml.next(0)) {
            if (xml.is("si")) {
                strings.add(xml.richText());
            }
        }
    }

    /** Conditional formats and named styles use the same elements in other lists, and say nothing about a cell. */
    void readStyles(Xml xml) throws XMLStreamException {
        Map<Integer, String> custom = new HashMap<>();
        while (xml.next(0)) {
            boolean used = xml.is("numFmts") || xml.is("cellXfs");
            for (int list = xml.depth; used && xml.next(list); ) {
                int id = Integer.parseInt("0" + xml.attribute("numFmtId"));
                if (xml.is("numFmt")) {
                    custom.put(id, xml.attribute("formatCode"));
                } else if (xml.is("xf")) {
                    String format = custom.getOrDefault(id, builtIn(id));
                    dateStyles.set(unitsByStyle.size(), showsDate(format));
                    unitsByStyle.add(unitShown(format));
                }
            }
        }
    }

    /** Returns a value that is not empty as a field of delimited text, given its cell's attributes {@code t} and {@code s}. */
    String of(String type, String style, String value) {
        return switch (type) {
            case "", "n" -> number(value.strip(), !style.isEmpty() && dateStyles.get(Integer.parseInt(style)));
            case "s" -> quoted(strings.get(Integer.parseInt(value.strip())));
            case "b" -> quoted(isTrue(value.strip()) ? "TRUE" : "FALSE");
            case "d" -> quoted(value.replaceFirst("T00:00:00(\\.0+)?Z?$", ""));
            default -> quoted(value);
        };
    }

    /** Returns the unit that a style shows numbers in, or "". */
    String unit(String style) {
        int index = style.isEmpty() ? 0 : Integer.parseInt(style);
        return index < unitsByStyle.size() ? unitsByStyle.get(index) : "";
    }

    static String quoted(String text) {
        return text.isEmpty() ? "" : '"' + text.replace("\"", "\"\"") + '"';
    }

    static boolean isTrue(String flag) {
        return flag.equals("1") || flag.equalsIgnoreCase("true");
    }

    private String number(String stored, boolean dated) {
        double days = dated && !stored.isEmpty() ? Double.parseDouble(stored) : Double.NaN;
        // Day 0 of 1900 is no date: it is what a time alone or an empty cell gives.
        if (days >= FIRST_DAY && days <= LAST_DAY && (from1904 || Math.floor(days) != 0)) {
            return quoted(date(days));
        }
        if (!stored.chars().allMatch(c -> "0123456789.+-eE".indexOf(c) >= 0)) {
            return quoted(stored);
        }
        // Excel stores 0.1 as 0.10000000000000001; the shortest spelling of the same double is what was typed.
        String shortest =
                stored.length() > 16 && stored.contains(".") ? Double.toString(Double.parseDouble(stored)) : stored;
        return decimalComma ? shortest.replace('.', ',') : shortest;
    }

    /** Returns a format that shows the same kind of value as a built-in one. Excel spells out currencies but the dollar. */
    private static String builtIn(int id) {
        if ((id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) {
            return "d";
        }
        return switch (id) {
            case 5, 6, 7, 8, 42, 44 -> "$0";
            case 9, 10 -> "0%";
            default -> "0";
        };
    }

    /** Returns the percent sign, currency or unit beside a positive number. A quoted % or the K of 0,"K" is no unit of what is stored. */
    private static String unitShown(String format) {
        String shown = format.replaceAll("\\[\\$([^]-]+)[^]]*]", "\"$1\"").replaceAll("\\[[^]]*]|[_*].|;.*", "");
        String codes = shown.replaceAll("\"[^\"]*\"|\\\\.", "");
        if (codes.contains("%")) {
            return "%";
        }
        Matcher currency = CURRENCY.matcher(shown);
        Matcher word = UNIT_WORD.matcher(shown);
        return currency.find()
                ? currency.group()
                : word.find() && !codes.strip().endsWith(",") ? word.group(1) : "";
    }

    /** A format shows a date if it has a day or a year, or a month with no hour or second, outside its literal text. */
    private static boolean showsDate(String format) {
        String codes = format.toLowerCase(Locale.ROOT).replaceAll("\"[^\"]*\"|\\[(?!(h+|m+|s+)])[^]]*]|[\\\\_*].", "");
        return !codes.contains("general")
                && !codes.contains("[") // elapsed time
                && (codes.contains("d") || codes.contains("y") || (codes.contains("m") && !codes.matches(".*[hs].*")));
    }

    private String date(double days) {
        boolean shifted = days > 0 && days < FIRST_TRUE_DAY;
        LocalDate zero = from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, shifted ? 31 : 30);
        LocalDateTime moment = zero.atStartOfDay().plus(Math.round(days * MILLISECONDS_A_DAY), ChronoUnit.MILLIS);
        return moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? moment.toLocalDate().toString()
                : moment.toString();
    }
}
