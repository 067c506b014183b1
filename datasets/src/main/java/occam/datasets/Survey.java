package occam.datasets;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import occam.core.Execution;
import occam.core.cells.Notation;
import occam.core.cells.Notation.Order;
import occam.core.table.Column;
import occam.datasets.NumberReader.Mark;
import occam.datasets.cells.Missing;

/**
 * Decides how each column's cells are read. The first chunk settles a column of numbers or dates, because any later
 * cell that does not fit is an error. Anything fits a column of labels, so those, like empty and ambiguous columns, are
 * judged on all rows.
 */
final class Survey {
    /** One cell against the mark or order of training may be a slip; more, with none for it, show another custom. */
    static final int ENOUGH_TO_OVERRULE = 2;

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
        return new Field(
                new Column(name, tally.type()),
                cell,
                new NumberReader(mark(tally), tally.unit(), null),
                dates(tally, Order.UNKNOWN));
    }

    /** Returns what a column's cells, or the options, show of how it is written. */
    Notation notation(Field field) {
        Tally tally = tallies[field.cell()];
        if (tally.type() == Column.Type.DATE) {
            List<Order> orders = dates(tally, Order.UNKNOWN).orders();
            return new Notation("", Notation.Mark.UNKNOWN, orders.size() == 1 ? orders.get(0) : Order.UNKNOWN);
        }
        return new Notation(tally.unit(), shownMark(tally), Order.UNKNOWN);
    }

    /** Returns the fields as a model reads them whose training had these notations, by name. */
    List<Field> asTrained(List<Field> fields, Map<String, Notation> trained) {
        long agreeing = 0;
        long contrary = 0;
        for (Field field : fields) {
            Notation.Mark mark =
                    trained.getOrDefault(field.column().name(), Notation.PLAIN).mark();
            agreeing += tallies[field.cell()].proofsOf(mark);
            contrary += tallies[field.cell()].proofsAgainst(mark);
        }
        List<Field> all = new ArrayList<>();
        for (Field field : fields) {
            Notation notation = trained.get(field.column().name());
            if (notation == null) {
                all.add(field(field.cell(), field.column().name()));
                continue;
            }
            Tally tally = tallies[field.cell()];
            // Beside "156 lb", a bare 170 is hardly in the kilograms of training.
            String needed = tally.hasUnitOtherThan(notation.unit()) ? notation.unit() : "";
            NumberReader numbers = new NumberReader(mark(tally, notation.mark(), agreeing, contrary), needed, notation);
            all.add(new Field(field.column(), field.cell(), numbers, dates(tally, notation.order())));
        }
        return all;
    }

    private DateReader dates(Tally tally, Order trained) {
        return new DateReader(
                switch (body.options().dates()) {
                    case AUTO -> tally.dates().orders(trained);
                    case DAY_FIRST -> List.of(Order.DAY_FIRST);
                    case MONTH_FIRST -> List.of(Order.MONTH_FIRST);
                    case YEAR_FIRST -> List.of(Order.YEAR_FIRST);
                });
    }

    /** A sheet stores its numbers without a mark, and a column that has both shows none. */
    private Notation.Mark shownMark(Tally tally) {
        Mark mark = mark(tally);
        if (mark == Mark.POINT || mark == Mark.COMMA) {
            return mark == Mark.POINT ? Notation.Mark.POINT : Notation.Mark.COMMA;
        }
        boolean point =
                tally.proofsOf(Notation.Mark.POINT) > 0 || (mark == Mark.LIKELY_POINT && tally.hasAmbiguousPoints());
        boolean comma = tally.proofsOf(Notation.Mark.COMMA) > 0;
        if (body.text().isSheet() || point == comma) {
            return Notation.Mark.UNKNOWN;
        }
        return point ? Notation.Mark.POINT : Notation.Mark.COMMA;
    }

    /** Weighs the mark of training against the numbers, in all the model's columns, that agree with it or cannot. */
    private Mark mark(Tally tally, Notation.Mark trained, long agreeing, long contrary) {
        if (trained == Notation.Mark.UNKNOWN
                || body.options().decimal() != DecimalMark.AUTO
                || body.text().isSheet()) {
            return mark(tally);
        }
        boolean point = trained == Notation.Mark.POINT;
        if (agreeing == 0 && contrary >= ENOUGH_TO_OVERRULE) {
            return point ? Mark.COMMA : Mark.POINT;
        }
        if ((contrary > 0 && contrary >= agreeing) || tally.proofsAgainst(trained) > tally.proofsOf(trained)) {
            return Mark.UNKNOWN;
        }
        return point ? Mark.POINT : Mark.COMMA;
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
