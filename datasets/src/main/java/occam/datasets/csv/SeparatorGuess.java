package occam.datasets.csv;

import java.util.function.Function;
import occam.datasets.source.Bytes;

/** Chooses the separator under which the first records look most like a table. */
final class SeparatorGuess {
    /** On a tie the earlier wins: a tab or a semicolon is less often part of a cell than a comma or a space. */
    private static final byte[] CANDIDATES = {'\t', ';', '|', ',', ' '};

    /** Only the end of the line ends a cell. */
    private static final byte NONE = '\n';

    private SeparatorGuess() {}

    static Outline best(Bytes head, Function<Byte, Outline> outlines) {
        Outline best = null;
        double bestScore = 0;
        for (byte separator : CANDIDATES) {
            if (head.indexOf(separator, 0) < head.length) {
                Outline outline = outlines.apply(separator);
                double score = score(outline);
                if (score > bestScore) {
                    best = outline;
                    bestScore = score;
                }
            }
        }
        return best == null || isOneColumnOfNumbers(best, outlines) ? outlines.apply(NONE) : best;
    }

    private static double score(Outline outline) {
        if (outline.width < 2) {
            // Under the right separator, a file that is empty or fails in its first line gets the right message.
            return outline.lines.isEmpty() ? 0.01 : 0;
        }
        LineSketch header = outline.header();
        boolean named = header != null && header.width() >= outline.width - 1;
        boolean spaced = outline.separator == ' ';
        if (spaced && !isSpacedTable(outline)) {
            return 0;
        }
        int valueColumns = outline.valueColumns.cardinality();
        return outline.regularity(false)
                + 0.25 * outline.regularity(true)
                + (named ? 0.5 : 0)
                + (valueColumns > 0 ? 1 + 1e-6 * valueColumns : 0)
                - (spaced ? 0.2 : 0);
    }

    /** Spaces stand inside labels too, so they separate only numbers under a name each, or under R's row names. */
    private static boolean isSpacedTable(Outline outline) {
        LineSketch first = outline.firstFullLine();
        LineSketch last = outline.lines.get(outline.lines.size() - 1);
        return !outline.valueColumns.isEmpty()
                && first != null
                && (outline.width > 2
                        || outline.lines.get(0).width() == 2
                        || outline.records.startsWithQuote(last.record(), 0));
    }

    /** A single name above lines like 1,5 or 1,234.5 is one column. */
    private static boolean isOneColumnOfNumbers(Outline outline, Function<Byte, Outline> outlines) {
        if (outline.separator != ','
                || outline.lines.size() < 2
                || outline.lines.get(0).width() > 1) {
            return false;
        }
        Outline single = outlines.apply(NONE);
        return single.valueColumns.get(0)
                && single.lines.size() > 1
                && single.lines.get(1).kind(0) != LineSketch.Kind.WORD;
    }
}
