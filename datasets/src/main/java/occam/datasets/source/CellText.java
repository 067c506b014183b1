package occam.datasets.source;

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
import javax.xml.stream.XMLStreamException;

/** Spells what a workbook's cells store: numbers as they were typed, and dates as in ISO 8601. */
final class CellText {
    private static final double MILLISECONDS_A_DAY = 86_400_000;

    /** Excel counts a 29 February 1900, as day 60. */
    private static final int FIRST_TRUE_DAY = 61;

    private static final int LAST_DAY = 2_958_465;

    private final List<String> strings = new ArrayList<>();
    private final BitSet dateStyles = new BitSet();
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
        Map<Integer, Boolean> custom = new HashMap<>();
        int style = 0;
        while (xml.next(0)) {
            boolean used = xml.is("numFmts") || xml.is("cellXfs");
            for (int list = xml.depth(); used && xml.next(list); ) {
                int id = Integer.parseInt("0" + xml.attribute("numFmtId"));
                if (xml.is("numFmt")) {
                    custom.put(id, showsDate(xml.attribute("formatCode")));
                } else if (xml.is("xf")) {
                    dateStyles.set(style++, custom.getOrDefault(id, isBuiltInDate(id)));
                }
            }
        }
    }

    /** Returns the text of a value that is not empty, given its cell's attributes {@code t} and {@code s}. */
    String of(String type, String style, String value) {
        return switch (type) {
            case "", "n" -> number(value.strip(), !style.isEmpty() && dateStyles.get(Integer.parseInt(style)));
            case "s" -> strings.get(Integer.parseInt(value.strip()));
            case "b" -> isTrue(value.strip()) ? "TRUE" : "FALSE";
            case "d" -> value.replaceFirst("T00:00:00(\\.0+)?Z?$", "");
            default -> value;
        };
    }

    static boolean isTrue(String flag) {
        return flag.equals("1") || flag.equalsIgnoreCase("true");
    }

    private String number(String stored, boolean dated) {
        double days = dated && !stored.isEmpty() ? Double.parseDouble(stored) : 0;
        if (days >= 1 && days <= LAST_DAY) {
            return date(days);
        }
        // Excel stores 0.1 as 0.10000000000000001; the shortest spelling of the same double is what was typed.
        String shortest =
                stored.length() > 16 && stored.contains(".") ? Double.toString(Double.parseDouble(stored)) : stored;
        return decimalComma ? shortest.replace('.', ',') : shortest;
    }

    private static boolean isBuiltInDate(int id) {
        return (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
    }

    /** A format shows a date if it has a day or a year, or a month with no hour or second, outside its literal text. */
    private static boolean showsDate(String format) {
        String lower = format.toLowerCase(Locale.ROOT);
        String codes = lower.replaceAll("\"[^\"]*\"|\\[(?!h+]|s+])[^]]*]|[\\\\_*].", "");
        return !codes.contains("general")
                && !lower.contains("[m")
                && (codes.contains("d") || codes.contains("y") || (codes.contains("m") && !codes.matches(".*[hs].*")));
    }

    private String date(double days) {
        LocalDate zero = from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, days < FIRST_TRUE_DAY ? 31 : 30);
        LocalDateTime moment = zero.atStartOfDay().plus(Math.round(days * MILLISECONDS_A_DAY), ChronoUnit.MILLIS);
        return moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? moment.toLocalDate().toString()
                : moment.toString();
    }
}
