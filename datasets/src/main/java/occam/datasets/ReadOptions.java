package occam.datasets;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import occam.datasets.cells.Missing;

/**
 * How a file is read. The defaults work out everything but the encoding from the file, and refuse what is ambiguous.
 *
 * @param encoding how bytes become text
 * @param separator what stands between cells
 * @param decimal what stands before the fraction of a number
 * @param dates the order of day, month and year
 * @param header whether the columns have names
 * @param skip how many lines stand above the table, or empty to work that out
 * @param sheet the name of a workbook's sheet or its number from 1, or "" for the first that holds a table
 * @param na more spellings of a missing value, such as {@code -999}
 * @param notNa usual spellings of a missing value that are data here, such as {@code NA} for Namibia
 * @param shortRows what to make of a row with too few cells
 */
public record ReadOptions(
        Charset encoding,
        Separator separator,
        DecimalMark decimal,
        DateOrder dates,
        HeaderRow header,
        OptionalInt skip,
        String sheet,
        List<String> na,
        List<String> notNa,
        ShortRows shortRows) {
    private static final String AUTO = "auto";

    /** UTF-8, and everything else as the file suggests. */
    public static final ReadOptions DEFAULTS = new ReadOptions(
            StandardCharsets.UTF_8,
            Separator.AUTO,
            DecimalMark.AUTO,
            DateOrder.AUTO,
            HeaderRow.AUTO,
            OptionalInt.empty(),
            "",
            List.of(),
            List.of(),
            ShortRows.FAIL);

    /** Checks the number of lines to skip and copies the lists. */
    public ReadOptions {
        Require.atLeast("--skip", skip.orElse(0), 0);
        na = List.copyOf(na);
        notNa = List.copyOf(notNa);
    }

    /** Returns the names that {@link #with} takes. */
    public static List<String> optionNames() {
        return List.copyOf(DEFAULTS.describe().keySet());
    }

    /** Returns a copy that decodes text in this way. */
    public ReadOptions withEncoding(Charset charset) {
        return with("encoding", charset.name());
    }

    /** Returns a copy that splits rows at this separator. */
    public ReadOptions withSeparator(Separator between) {
        return with("separator", between.toString());
    }

    /** Returns a copy that reads numbers with this decimal mark. */
    public ReadOptions withDecimal(DecimalMark mark) {
        return with("decimal", mark.toString());
    }

    /** Returns a copy that reads dates in this order. */
    public ReadOptions withDates(DateOrder order) {
        return with("dates", order.toString());
    }

    /** Returns a copy that is told whether the columns have names. */
    public ReadOptions withHeader(HeaderRow present) {
        return with("header", present.toString());
    }

    /** Returns a copy for a table that starts after this many lines. */
    public ReadOptions withSkip(int lines) {
        return with("skip", Integer.toString(lines));
    }

    /** Returns a copy that reads this sheet of a workbook, by name or by number from 1. */
    public ReadOptions withSheet(String nameOrNumber) {
        return with("sheet", nameOrNumber);
    }

    /** Returns a copy in which these words and numbers are missing values too. */
    public ReadOptions withNa(List<String> words) {
        return new ReadOptions(encoding, separator, decimal, dates, header, skip, sheet, words, notNa, shortRows);
    }

    /** Returns a copy in which these words are not missing values. */
    public ReadOptions withNotNa(List<String> words) {
        return new ReadOptions(encoding, separator, decimal, dates, header, skip, sheet, na, words, shortRows);
    }

    /** Returns a copy that treats rows with too few cells in this way. */
    public ReadOptions withShortRows(ShortRows rule) {
        return with("short-rows", rule.toString());
    }

    /** Returns a copy with one option set as on the command line, without its dashes. */
    public ReadOptions with(String option, String text) {
        String name = Words.resolve("reading option", option, optionNames());
        return new ReadOptions(
                name.equals("encoding") ? charset(text) : encoding,
                name.equals("separator") ? Separator.parse(text) : separator,
                name.equals("decimal") ? DecimalMark.parse(text) : decimal,
                name.equals("dates") ? DateOrder.parse(text) : dates,
                name.equals("header") ? HeaderRow.parse(text) : header,
                name.equals("skip") ? lines(text) : skip,
                name.equals("sheet") ? text : sheet,
                name.equals("na") ? Words.list(text) : na,
                name.equals("not-na") ? Words.list(text) : notNa,
                name.equals("short-rows") ? ShortRows.parse(text) : shortRows);
    }

    /** Returns every option as {@link #with} reads it. */
    public Map<String, String> describe() {
        Map<String, String> options = new LinkedHashMap<>();
        options.put("encoding", encoding.name());
        options.put("separator", separator.toString());
        options.put("decimal", decimal.toString());
        options.put("dates", dates.toString());
        options.put("header", header.toString());
        options.put("skip", skip.isPresent() ? Integer.toString(skip.getAsInt()) : AUTO);
        options.put("sheet", sheet);
        options.put("na", String.join(",", na));
        options.put("not-na", String.join(",", notNa));
        options.put("short-rows", shortRows.toString());
        return options;
    }

    Missing missing() {
        return new Missing(na, notNa);
    }

    private static OptionalInt lines(String text) {
        return text.equalsIgnoreCase(AUTO) ? OptionalInt.empty() : OptionalInt.of(Words.count("--skip", text));
    }

    private static Charset charset(String text) {
        try {
            return Charset.forName(text.strip());
        } catch (IllegalArgumentException e) {
            throw new InvalidInputException(
                    "--encoding needs a name such as windows-1252, ISO-8859-1 or UTF-16, not \"%s\".", text);
        }
    }
}
