package occam.datasets.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.datasets.csv.LineSketch.Kind;
import occam.datasets.grid.Dialect;

/** A header, and the rows of questions or units between it and the data. */
record Heading(LineSketch names, List<LineSketch> labels) {
    /** Qualtrics writes the names, the questions, and then a row of cells that start like this. */
    private static final String IMPORT_ID = "{\"ImportId\":";

    private static final int QUALTRICS_LABELS = 2;

    /** SurveyMonkey writes these under the questions that have just one part. */
    private static final Set<String> RESPONSES = Set.of("Response", "Open-Ended Response");

    private static final int MOST_STRAY_LABELS = 5;

    /** Takes the line that looks most like names, which may be one of the labels. */
    static Heading of(Outline outline, LineSketch likeliest, Dialect dialect) {
        List<LineSketch> lines = outline.lines;
        int header = lines.indexOf(likeliest);
        int count = dialect.labelRows().orElse(0);
        if (dialect.labelRows().isEmpty()) {
            for (int i = Math.max(1, header); i < Math.min(lines.size(), header + QUALTRICS_LABELS + 1); i++) {
                if (outline.records.word(lines.get(i).record(), 0).startsWith(IMPORT_ID)) {
                    header = Math.max(0, i - QUALTRICS_LABELS);
                    count = i - header;
                    break;
                }
            }
            for (int i = Math.max(1, header); count == 0 && i < Math.min(lines.size(), header + 2); i++) {
                if (headsResponses(outline, i)) {
                    header = i - 1;
                    count = 1;
                }
            }
        } else if (count > 0 && dialect.skip().isEmpty() && !outline.valueColumns.isEmpty()) {
            int above = outline.dataStart() - 1 - count;
            header = above >= 0 ? Math.min(header, above) : header;
        }
        if (count >= lines.size() - header) {
            throw new InvalidInputException(
                    "The table does not start with %d rows of labels. Check --label-rows.", count);
        }
        return new Heading(lines.get(header), lines.subList(header + 1, header + 1 + count));
    }

    /** "Response" may also be a patient's outcome, but then it recurs, or its row has numbers and an identifier. */
    private static boolean headsResponses(Outline outline, int index) {
        LineSketch line = outline.lines.get(index);
        List<LineSketch> below = outline.lines.subList(index + 1, outline.lines.size());
        IntPredicate heads = cell -> {
            String word = outline.records.word(line.record(), cell);
            return RESPONSES.contains(word)
                    && below.stream()
                            .noneMatch(row ->
                                    outline.records.word(row.record(), cell).equals(word));
        };
        return (line.count(Kind.VALUE) == 0 || line.kind(0) == Kind.BLANK)
                && !below.isEmpty()
                && IntStream.range(0, line.width()).anyMatch(heads);
    }

    /** Returns a word's cell for each next row that has more words over columns of numbers or dates than it has values. */
    List<Integer> strayLabels(Outline outline) {
        List<LineSketch> below = outline.lines.subList(outline.lines.indexOf(last()) + 1, outline.lines.size());
        for (int count = Math.min(MOST_STRAY_LABELS, below.size() / 2); count > 0; count--) {
            List<Integer> cells = new ArrayList<>();
            for (LineSketch line : below.subList(0, count)) {
                int[] words = wordsOverValues(line, below.subList(count, below.size()));
                if (words.length > line.count(Kind.VALUE)) {
                    cells.add(words[0]);
                }
            }
            if (cells.size() == count) {
                return cells;
            }
        }
        return List.of();
    }

    private static int[] wordsOverValues(LineSketch line, List<LineSketch> data) {
        return IntStream.range(0, line.kinds().size())
                .filter(cell -> line.kind(cell) == Kind.WORD
                        && data.stream().noneMatch(row -> row.kind(cell) == Kind.WORD)
                        && data.stream().anyMatch(row -> row.kind(cell) == Kind.VALUE))
                .toArray();
    }

    LineSketch last() {
        return labels.isEmpty() ? names : labels.get(labels.size() - 1);
    }
}
