package occam.core.cells;

import java.text.Normalizer;

/** Removes the differences between texts that a reader cannot see. */
public final class Spelling {
    private static final int MOST_SHOWN = 40;

    private Spelling() {}

    /** Strips padding, composes accents and turns no-break spaces into plain ones. */
    public static String clean(String text) {
        int from = 0;
        int to = text.length();
        while (from < to && isPadding(text.charAt(from))) {
            from++;
        }
        while (from < to && isPadding(text.charAt(to - 1))) {
            to--;
        }
        String stripped = text.substring(from, to);
        for (int i = from; i < to; i++) {
            if (text.charAt(i) > 0x7F) {
                return Normalizer.normalize(stripped, Normalizer.Form.NFC)
                        .replace('\u00A0', ' ')
                        .replace('\u202F', ' ');
            }
        }
        return stripped;
    }

    /** Returns a clean word as a label: a boolean in lower case, anything else as it is. */
    public static String label(String word) {
        return word.equalsIgnoreCase("true") ? "true" : word.equalsIgnoreCase("false") ? "false" : word;
    }

    /** Writes full-width characters and typographic minus signs, apostrophes and spaces in ASCII. */
    static String typewritten(String word) {
        char[] symbols = word.toCharArray();
        for (int i = 0; i < symbols.length; i++) {
            char symbol = symbols[i];
            symbols[i] = switch (symbol) {
                case '−', '–' -> '-';
                case '’' -> '\'';
                case '\u2009' -> ' ';
                default -> symbol >= '！' && symbol <= '～' ? (char) (symbol - '！' + '!') : symbol;
            };
        }
        return new String(symbols);
    }

    /** Returns whether a word has a digit anywhere. */
    public static boolean hasDigit(String word) {
        for (int i = 0; i < word.length(); i++) {
            if (Character.isDigit(word.charAt(i))) {
                return true;
            }
        }
        return false;
    }

    /** Quotes a cell for a message, cut short and on one line. */
    public static String shown(String cell) {
        String start = cell.length() <= MOST_SHOWN ? cell : cell.substring(0, MOST_SHOWN) + "…";
        return '"' + start.replaceAll("\\p{Cc}", " ") + '"';
    }

    private static boolean isPadding(char symbol) {
        return (symbol <= ' ' && symbol != '\u001B')
                || (symbol > 0x7F && (Character.isSpaceChar(symbol) || symbol == '\u200B' || symbol == '\uFEFF'));
    }
}
