package occam.datasets.source;

import java.util.List;

/**
 * Delimited UTF-8 text and where it came from.
 *
 * @param formats if the text was written from a workbook's sheet, the unit that each column's stored numbers are shown in, or ""
 * @param warnings what the user should know about that
 */
public record Text(Source source, List<String> formats, List<String> warnings) {
    /** No stored number holds it, so in a sheet's text those are the cells without quotes. */
    public static final char SHEET_SEPARATOR = ';';

    public static Text ofFile(Source source) {
        return new Text(source, List.of(), List.of());
    }

    public String name() {
        return source.name();
    }

    public boolean isSheet() {
        return !formats.isEmpty();
    }

    /** Returns the number of a sheet's columns, or 0. */
    public int sheetWidth() {
        return formats.size();
    }

    /** Names a line, counted from 0, as the user's editor or spreadsheet does. */
    public String place(long line) {
        return (isSheet() ? "sheet row " : "line ") + (line + 1);
    }

    /** Names a line and the file, to start a message. */
    public String at(long line) {
        return name() + ", " + place(line);
    }
}
