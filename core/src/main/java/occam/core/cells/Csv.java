package occam.core.cells;

/** Turns text into a field of CSV. */
public final class Csv {
    private static final String FORMULA_STARTS = "=+-@＝＋－＠";

    private Csv() {}

    /** Returns a field with an apostrophe before anything but a number that a spreadsheet would run as a formula. */
    public static String field(String text) {
        String word = Spelling.clean(text);
        boolean formula = !word.isEmpty() && FORMULA_STARTS.indexOf(word.charAt(0)) >= 0 && Numeral.parse(word) == null;
        return rawField(formula ? "'" + text : text);
    }

    /** Returns a field that reads back as exactly this text, whichever separator a reader or its locale suspects. */
    public static String rawField(String text) {
        boolean quoted = !text.strip().equals(text) || text.chars().anyMatch(c -> ",\"\n\r;\t|".indexOf(c) >= 0);
        return quoted ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
