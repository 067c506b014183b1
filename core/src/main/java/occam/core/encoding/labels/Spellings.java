package occam.core.encoding.labels;

import java.text.Normalizer;
import java.util.Comparator;
import java.util.Locale;

/** Which labels people and programs write in several ways while meaning one thing. */
final class Spellings {
    /** Whole numbers by size, then the other labels by their characters, so that no locale or row order matters. */
    static final Comparator<String> ORDER = Comparator.<String>comparingInt(
                    label -> isWhole(label, label.length()) ? label.length() : Integer.MAX_VALUE)
            .thenComparing(String.CASE_INSENSITIVE_ORDER)
            .thenComparing(Comparator.naturalOrder());

    private static final int SHORTEST_WORD = 3;

    private Spellings() {}

    /** Returns a label without full-width letters, doubled spaces, a word's final period or a whole number's ".0". */
    static String plain(String label) {
        String text = Normalizer.normalize(label, Normalizer.Form.NFKC);
        while (text.contains("  ")) {
            text = text.replace("  ", " ");
        }
        int beforeLast = text.length() - 2;
        if ((text.endsWith(".0") || text.endsWith(",0")) && isWhole(text, beforeLast)) {
            return text.substring(0, beforeLast);
        }
        boolean period = beforeLast >= 0 && text.endsWith(".") && Character.isLetter(text.charAt(beforeLast));
        return period ? text.substring(0, beforeLast + 1) : text;
    }

    /** Returns the plain label in lower case. */
    static String folded(String label) {
        return plain(label).toLowerCase(Locale.ROOT);
    }

    /** In a code of one or two letters, such as the genotype Aa or the unit mW, case may be all that matters. */
    static boolean isTooShortToFold(String label) {
        return label.codePoints().filter(Character::isLetter).count() < SHORTEST_WORD
                && !plain(label).equalsIgnoreCase("no");
    }

    /** Returns whether a label is a word as people type it: red, Red, RED or Dark Red, but not aB3x. */
    static boolean isCasedLikeWords(String label) {
        if (isTooShortToFold(label)) {
            return false;
        }
        boolean capitalInside = false;
        for (int i = 1; i < label.length(); i++) {
            capitalInside |= Character.isUpperCase(label.charAt(i)) && Character.isLetterOrDigit(label.charAt(i - 1));
        }
        return !capitalInside || label.chars().noneMatch(Character::isLowerCase);
    }

    private static boolean isWhole(String label, int end) {
        int start = label.startsWith("-") ? 1 : 0;
        for (int i = start; i < end; i++) {
            if (label.charAt(i) < '0' || label.charAt(i) > '9') {
                return false;
            }
        }
        return end > start;
    }
}
