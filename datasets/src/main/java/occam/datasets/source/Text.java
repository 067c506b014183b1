package occam.datasets.source;

import java.util.List;

/**
 * Delimited UTF-8 text and where it came from.
 *
 * @param sheetWidth the number of columns if the text was written from a workbook's sheet, or else 0
 * @param warnings what the user should know about that
 */
public record Text(Source source, int sheetWidth, List<String> warnings) {
    public static Text ofFile(Source source) {
        return new Text(source, 0, List.of());
    }

    public String name() {
        return source.name();
    }

    public boolean isSheet() {
        return sheetWidth > 0;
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
