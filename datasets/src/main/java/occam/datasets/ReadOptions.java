package occam.datasets;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import occam.core.InvalidInputException;
import occam.core.option.Option;
import occam.core.option.OptionTable;
import occam.core.option.Options;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import org.jspecify.annotations.Nullable;

/** How a file is read. The defaults work out all but the encoding from the file, and refuse what is ambiguous. */
public final class ReadOptions extends Options<ReadOptions> {
    private static final long serialVersionUID = 1L;
    private static final OptionTable TABLE = new OptionTable();
    private static final Option<Charset> ENCODING = add(
                    "encoding NAME", Syntax.of(ReadOptions::charset), StandardCharsets.UTF_8)
            .meaning("The text encoding, such as windows-1252");
    private static final Option<Separator> SEPARATOR = add("separator SEP", Syntax.of(Separator::parse), Separator.AUTO)
            .meaning("comma, semicolon, tab, pipe, colon, space or none");
    private static final Option<DecimalMark> DECIMAL = add(
                    "decimal MARK", Syntax.of(DecimalMark::parse), DecimalMark.AUTO)
            .meaning("The decimal mark: point or comma");
    private static final Option<DateOrder> DATES = add("dates ORDER", Syntax.choice(DateOrder.class), DateOrder.AUTO)
            .meaning("How to read 01/02/03: day-first, month-first or year-first");
    private static final Option<HeaderRow> HEADER = add("header WORD", Syntax.choice(HeaderRow.class), HeaderRow.AUTO)
            .meaning("Whether the first row holds names: yes or no");
    private static final Option<Integer> SKIP =
            add("skip N", Syntax.count(0).orAuto(), null).meaning("Lines above the table (default: auto)");
    private static final Option<Integer> LABEL_ROWS = add(
                    "label-rows N", Syntax.count(0).orAuto(), null)
            .meaning("Rows of questions or units under the header (default: auto)");
    private static final Option<String> SHEET = add("sheet NAME", Syntax.text(), "")
            .meaning("A workbook's sheet, by name or number (default: the first with a table)");
    private static final Option<List<String>> NA = add("na WORDS", Syntax.words(), List.of())
            .meaning("More spellings of a missing value, as in --na=-999,unknown");
    private static final Option<List<String>> NA_IN = add("na-in COL=WORDS", Syntax.words(), List.of())
            .meaning("Missing values of one column, as in --na-in age=98,99");
    private static final Option<List<String>> NOT_NA = add("not-na WORDS", Syntax.words(), List.of())
            .meaning("Usual spellings of a missing value that are data here, such as NA");
    private static final Option<ShortRows> SHORT_ROWS = add(
                    "short-rows RULE", Syntax.choice(ShortRows.class), ShortRows.FAIL)
            .meaning("A row with too few cells: fail, or pad with missing ones");

    /** UTF-8, and everything else as the file suggests. */
    public static final ReadOptions DEFAULTS = new ReadOptions(Map.of());

    private ReadOptions(Map<String, Object> given) {
        super(TABLE, given, ReadOptions::new);
    }

    /** Returns how bytes become text. */
    public Charset encoding() {
        return get(ENCODING);
    }

    /** Returns a copy with this {@link #encoding()}. */
    public ReadOptions withEncoding(Charset value) {
        return with(ENCODING, value);
    }

    /** Returns what stands between cells. */
    public Separator separator() {
        return get(SEPARATOR);
    }

    /** Returns a copy with this {@link #separator()}. */
    public ReadOptions withSeparator(Separator value) {
        return with(SEPARATOR, value);
    }

    /** Returns what stands before the fraction of a number. */
    public DecimalMark decimal() {
        return get(DECIMAL);
    }

    /** Returns a copy with this {@link #decimal()}. */
    public ReadOptions withDecimal(DecimalMark value) {
        return with(DECIMAL, value);
    }

    /** Returns the order of day, month and year. */
    public DateOrder dates() {
        return get(DATES);
    }

    /** Returns a copy with this {@link #dates()}. */
    public ReadOptions withDates(DateOrder value) {
        return with(DATES, value);
    }

    /** Returns whether the columns have names. */
    public HeaderRow header() {
        return get(HEADER);
    }

    /** Returns a copy with this {@link #header()}. */
    public ReadOptions withHeader(HeaderRow value) {
        return with(HEADER, value);
    }

    /** Returns how many lines stand above the table, or empty to work that out. */
    public OptionalInt skip() {
        return find(SKIP).map(OptionalInt::of).orElse(OptionalInt.empty());
    }

    /** Returns a copy with this {@link #skip()}. */
    public ReadOptions withSkip(int value) {
        return with(SKIP, value);
    }

    /** Returns how many rows of labels stand under the header, or empty to skip only those of a Qualtrics export. */
    public OptionalInt labelRows() {
        return find(LABEL_ROWS).map(OptionalInt::of).orElse(OptionalInt.empty());
    }

    /** Returns a copy with this {@link #labelRows()}. */
    public ReadOptions withLabelRows(int value) {
        return with(LABEL_ROWS, value);
    }

    /** Returns the name of a workbook's sheet or its number from 1, or "" for the first that holds a table. */
    public String sheet() {
        return get(SHEET);
    }

    /** Returns a copy with this {@link #sheet()}. */
    public ReadOptions withSheet(String value) {
        return with(SHEET, value);
    }

    /** Returns more spellings of a missing value, such as {@code -999}. */
    public List<String> na() {
        return get(NA);
    }

    /** Returns a copy with this {@link #na()}. */
    public ReadOptions withNa(List<String> value) {
        return with(NA, List.copyOf(value));
    }

    /** Returns the missing values of single columns, such as {@code age=98}. A word that names no column is for the last one named. */
    public List<String> naIn() {
        return get(NA_IN);
    }

    /** Returns a copy with this {@link #naIn()}. */
    public ReadOptions withNaIn(List<String> value) {
        return with(NA_IN, List.copyOf(value));
    }

    /** Returns usual spellings of a missing value that are data here, such as {@code NA} for Namibia. */
    public List<String> notNa() {
        return get(NOT_NA);
    }

    /** Returns a copy with this {@link #notNa()}. */
    public ReadOptions withNotNa(List<String> value) {
        return with(NOT_NA, List.copyOf(value));
    }

    /** Returns what to make of a row with too few cells. */
    public ShortRows shortRows() {
        return get(SHORT_ROWS);
    }

    /** Returns a copy with this {@link #shortRows()}. */
    public ReadOptions withShortRows(ShortRows value) {
        return with(SHORT_ROWS, value);
    }

    private static <T> Option<T> add(String usage, Syntax<T> syntax, @Nullable T usual) {
        return TABLE.add(Topic.READING, usage, syntax, usual);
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
