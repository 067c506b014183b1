package occam.datasets;

import occam.core.Words;

/** What stands between the cells of a row. */
public enum Separator {
    /** Whichever of tab, semicolon, pipe, comma and space makes a table of the first rows. */
    AUTO('\n'),
    /** A tab. */
    TAB('\t'),
    /** A semicolon. */
    SEMICOLON(';'),
    /** A vertical bar. */
    PIPE('|'),
    /** A comma. */
    COMMA(','),
    /** A colon. It is never guessed. */
    COLON(':'),
    /** One or more spaces. */
    SPACE(' '),
    /** Nothing: the file has one column. */
    NONE('\n');

    /** Where there is no separator, only the end of the line ends a cell. */
    final byte symbol;

    Separator(char symbol) {
        this.symbol = (byte) symbol;
    }

    /** Reads a name such as {@code semicolon}, or the character itself. */
    public static Separator parse(String text) {
        for (Separator separator : values()) {
            if (text.length() == 1 && text.charAt(0) == separator.symbol) {
                return separator;
            }
        }
        return text.equals("\\t") ? TAB : Words.choice("separator", text, Separator.class);
    }

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
