package occam.datasets.csv;

import java.util.List;
import occam.core.InvalidInputException;
import occam.datasets.grid.Dialect;

/** A header, and the rows of questions or units between it and the data. */
record Heading(LineSketch names, List<LineSketch> labels) {
    /** Qualtrics writes the names, the questions, and then a row of cells that start like this. */
    private static final String IMPORT_ID = "{\"ImportId\":";

    private static final int QUALTRICS_LABELS = 2;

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

    LineSketch last() {
        return labels.isEmpty() ? names : labels.get(labels.size() - 1);
    }
}
