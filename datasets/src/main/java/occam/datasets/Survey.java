package occam.datasets;

import java.util.Arrays;
import java.util.List;
import occam.core.Execution;
import occam.core.table.Column;
import occam.datasets.NumberReader.Mark;
import occam.datasets.cells.Missing;

/**
 * Decides how each column's cells are read. The first chunk settles a column of numbers or dates, because any later
 * cell that does not fit is an error. Anything fits a column of labels, so those, like empty and ambiguous columns, are
 * judged on all rows.
 */
final class Survey {
    private final Body body;
    private final Missing missing;
    private final Tally[] tallies;
    private boolean sawAllRows;
    private boolean points;
    private boolean commas;

    Survey(Body body, Execution execution) {
        this.body = body;
        this.missing = body.options().missing();
        int[] all = new int[body.shape().names().size()];
        Arrays.setAll(all, cell -> cell);
        tallies = body.sample(block -> {
            sawAllRows = block.isLast();
            return tally(block, all);
        });
        poolMarks();
        int[] open = sawAllRows
                ? new int[0]
                : Arrays.stream(all).filter(this::isOpen).toArray();
        if (open.length > 0) {
            Arrays.stream(open).forEach(cell -> tallies[cell] = new Tally());
            body.scan(execution, block -> tally(block, open), found -> {
                for (int i = 0; i < open.length; i++) {
                    tallies[open[i]].merge(found[i]);
                }
            });
            poolMarks();
        }
    }

    Tally tally(int cell) {
        return tallies[cell];
    }

    Field field(int cell, String name) {
        Tally tally = tallies[cell];
        DateOrder given = body.options().dates();
        return new Field(
                new Column(name, tally.type()),
                cell,
                new NumberReader(mark(tally), tally.unit()),
                new DateReader(given == DateOrder.AUTO ? tally.dates().orders() : List.of(given)));
    }

    /** Returns whether a column has decimal commas although others have points. */
    boolean hasOddCommas(int cell) {
        return mark(tallies[cell]) == Mark.UNKNOWN && points && provenMark(tallies[cell]) == DecimalMark.COMMA;
    }

    private Tally[] tally(RowBlock block, int[] cells) {
        Tally[] found = new Tally[cells.length];
        Arrays.setAll(found, i -> new Tally());
        for (int row = 0; row < block.size(); row++) {
            if (block.isSound(row)) {
                for (int i = 0; i < cells.length; i++) {
                    found[i].add(block.word(row, cells[i]), missing);
                }
            }
        }
        return found;
    }

    private boolean isOpen(int cell) {
        Tally tally = tallies[cell];
        Mark mark = mark(tally);
        return switch (tally.type()) {
            case NUMBER ->
                (mark == Mark.LIKELY_POINT && tally.hasAmbiguousCommas())
                        || (mark == Mark.UNKNOWN && (tally.hasAmbiguousCommas() || tally.hasAmbiguousPoints()));
            case DATE ->
                body.options().dates() == DateOrder.AUTO && tally.dates().isOpen();
            case LABEL, VERBATIM -> true;
        };
    }

    /** One program wrote the whole file, so what one column proves of the decimal mark holds for the others. */
    private void poolMarks() {
        points = false;
        commas = false;
        for (Tally tally : tallies) {
            points |= provenMark(tally) == DecimalMark.POINT;
            commas |= provenMark(tally) == DecimalMark.COMMA;
        }
    }

    private static DecimalMark provenMark(Tally tally) {
        return tally.type() == Column.Type.NUMBER ? tally.provenMark() : DecimalMark.AUTO;
    }

    private Mark mark(Tally tally) {
        DecimalMark given = body.options().decimal();
        if (given != DecimalMark.AUTO) {
            return given == DecimalMark.POINT ? Mark.POINT : Mark.COMMA;
        }
        if (body.text().isSheet()) {
            return Mark.LIKELY_POINT; // the sheet's real numbers say nothing of those typed as text
        }
        Separator separator = body.shape().separator();
        if (separator == Separator.COMMA && commas && tally.provenMark() != DecimalMark.COMMA) {
            return points ? Mark.LIKELY_POINT : Mark.UNKNOWN; // the other column may be lists such as "1,2"
        }
        if (points != commas) {
            return points ? Mark.POINT : Mark.COMMA;
        }
        boolean doubtful = points || separator == Separator.SEMICOLON || tally.suggestsGroupingPoints();
        return doubtful ? Mark.UNKNOWN : Mark.LIKELY_POINT;
    }
}
