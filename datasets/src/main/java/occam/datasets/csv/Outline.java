package occam.datasets.csv;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occam.datasets.cells.Decimals;
import occam.datasets.cells.MissingWords;
import occam.datasets.csv.LineSketch.Kind;
import occam.datasets.records.Records;
import occam.datasets.source.Text;
import org.jspecify.annotations.Nullable;

/** The first records of a file as one separator splits them: how wide the table is, and which line is its header. */
final class Outline {
    final byte separator;
    final Records records;

    /** The records that are not empty. */
    final List<LineSketch> lines = new ArrayList<>();

    /** The usual number of cells. */
    final int width;

    /** The columns that mostly hold numbers or dates. */
    final BitSet valueColumns = new BitSet();

    private int mostFilled;

    Outline(Text text, byte separator, Records records, MissingWords missing) {
        this.separator = separator;
        this.records = records;
        for (int record = 0; record < records.size(); record++) {
            if (!records.isEmptyFrom(record, 0)) {
                lines.add(LineSketch.of(records, record, missing));
            }
        }
        width = text.isSheet() ? text.sheetWidth() : usualWidth();
        int[] values = new int[LineSketch.MOST_CELLS];
        int[] words = new int[LineSketch.MOST_CELLS];
        for (LineSketch line : lines) {
            if (text.isSheet() || line.width() == width) {
                mostFilled = Math.max(mostFilled, line.filled());
                for (int cell = 0; cell < line.kinds().size(); cell++) {
                    values[cell] += line.kind(cell) == Kind.VALUE ? 1 : 0;
                    words[cell] += line.kind(cell) == Kind.WORD ? 1 : 0;
                }
            }
        }
        for (int cell = 0; cell < values.length; cell++) {
            valueColumns.set(cell, values[cell] > 0 && values[cell] >= Math.min(words[cell], lines.size() / 4));
        }
    }

    /** Returns the line above the data that looks most like column names, or null if none does. */
    @Nullable
    LineSketch header() {
        if (valueColumns.isEmpty()) {
            return firstFullLine();
        }
        int dataStart = dataStart();
        LineSketch best = null;
        for (int i = 0; i < dataStart; i++) {
            LineSketch line = lines.get(i);
            // An empty row sets notes apart from the table, so on a tie the line below it wins.
            boolean afterGap = i > 0 && lines.get(i - 1).record() + 1 < line.record();
            if (!isData(line) && (best == null || namesScore(line) + (afterGap ? 0.1 : 0) > namesScore(best))) {
                best = line;
            }
        }
        if (best != null && isFull(best)) {
            return best;
        }
        return dataStart < lines.size() && countsUp(lines.get(dataStart)) ? lines.get(dataStart) : null;
    }

    /** Returns the first line that fills most of the table's width, which a title does not. */
    @Nullable
    LineSketch firstFullLine() {
        return lines.stream()
                .filter(line -> isFull(line) && (line.filled() > 1 || mostFilled == 1 || line.kind(0) == Kind.BLANK))
                .findFirst()
                .orElse(null);
    }

    /** Returns how much these records look like a table. */
    double score() {
        if (width < 2) {
            // Under the right separator, a file that is empty or fails in its first line gets the right message.
            return lines.isEmpty() ? 0.01 : 0;
        }
        LineSketch header = header();
        boolean named = header != null && header.width() >= width - 1;
        boolean spaced = separator == ' ';
        if (spaced && !isSpacedTable()) {
            return 0;
        }
        int values = valueColumns.cardinality();
        return regularity(false)
                + 0.25 * regularity(true)
                + (named ? 0.5 : 0)
                + (values > 0 ? 1 + 1e-6 * values : 0)
                - (spaced ? 0.2 : 0);
    }

    /** Spaces stand inside labels too, so they separate only numbers under a name each, or under R's row names. */
    private boolean isSpacedTable() {
        LineSketch first = firstFullLine();
        LineSketch last = lines.get(lines.size() - 1);
        return !valueColumns.isEmpty()
                && first != null
                && (width > 2 || lines.get(0).width() == 2 || records.startsWithQuote(last.record(), 0));
    }

    /** Returns the share of the lines that have the usual width, from the first that has it or from the top. */
    private double regularity(boolean fromTop) {
        int regular = 0;
        int counted = 0;
        for (LineSketch line : lines) {
            regular += line.width() == width ? 1 : 0;
            counted += fromTop || regular > 0 ? 1 : 0;
        }
        return (double) regular / Math.max(1, counted);
    }

    /** Wider lines count for more, so that many lines of notes do not outvote a few rows. */
    private int usualWidth() {
        Map<Integer, Integer> votes = new HashMap<>();
        int usual = 1;
        for (LineSketch line : lines) {
            int count = votes.getOrDefault(line.width(), 0) + (line.comment() ? 1 : 8 * Math.min(line.width(), 4));
            votes.put(line.width(), count);
            usual = count >= votes.getOrDefault(usual, 0) ? line.width() : usual;
        }
        return usual;
    }

    /** One line alone may be a note such as "Exported, 2024-01-31", unless it is a whole row under a row of names. */
    int dataStart() {
        boolean named = false;
        for (int i = 0; i < lines.size(); i++) {
            LineSketch line = lines.get(i);
            boolean whole = line.filled() >= mostFilled;
            if (isData(line) && ((named && whole) || i + 1 == lines.size() || isData(lines.get(i + 1)))) {
                return i;
            }
            named |= !line.comment() && line.count(Kind.WORD) >= mostFilled - (line.kind(0) == Kind.BLANK ? 1 : 0);
        }
        return lines.size();
    }

    private boolean isData(LineSketch line) {
        return valueColumns.stream().noneMatch(cell -> line.kind(cell) == Kind.WORD)
                && line.count(Kind.VALUE) + line.count(Kind.MISSING) > 0
                && 2 * line.filled() > mostFilled;
    }

    private boolean isFull(LineSketch line) {
        return 2 * line.filled() >= mostFilled;
    }

    /** A word counts 1, a number ½, and an empty first cell, as over an index, ¾. Notes lose ties. */
    private double namesScore(LineSketch line) {
        int words = line.count(Kind.WORD);
        double score = words + 0.5 * (line.filled() - words) + (line.kind(0) == Kind.BLANK ? 0.75 : 0);
        boolean overlong = line.width() > width && !records.isEmptyFrom(line.record(), width);
        return Math.min(score, width) - (overlong || line.comment() ? 0.2 : 0);
    }

    /** Returns whether a line's values rise in equal whole steps, as years or pandas' column numbers do. */
    private boolean countsUp(LineSketch line) {
        List<Double> numbers = new ArrayList<>();
        for (int cell = 0; cell < line.kinds().size(); cell++) {
            if (line.kind(cell) == Kind.VALUE) {
                numbers.add(records.plainNumber(line.record(), cell, Decimals.NO_MARK));
            }
        }
        double step = numbers.size() < 2 ? 0 : numbers.get(1) - numbers.get(0);
        for (int i = 2; i < numbers.size(); i++) {
            if (numbers.get(i) - numbers.get(i - 1) != step) {
                return false;
            }
        }
        return numbers.size() > 2 ? step > 0 : step == 1 && (numbers.get(0) == 0 || numbers.get(0) > 1000);
    }
}
