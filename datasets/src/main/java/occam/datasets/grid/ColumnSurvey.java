package occam.datasets.grid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.cells.Notation;
import occam.core.cells.Notation.Mark;
import occam.core.cells.Notation.Order;
import occam.core.table.Column;
import occam.datasets.cells.MissingWords;

/**
 * Decides how each column's cells are read. The first chunk settles a column that holds nothing but numbers or dates, so
 * that a long table of them is read once. Anything fits a column of labels, so those, like empty, ambiguous and mixed
 * columns, are judged on all rows. A stray further down calls for the {@link #whole} survey.
 */
final class ColumnSurvey {
    /** One cell against the mark or order of training may be a slip; more, with none for it, show another custom. */
    static final int ENOUGH_TO_OVERRULE = 2;

    private final CellGrid grid;
    private final Dialect dialect;
    private final MissingWords[] missing;
    private final CellTally[] tallies;
    private final BitSet sampled = new BitSet();
    private boolean points;
    private boolean commas;

    ColumnSurvey(CellGrid grid, Dialect dialect, Execution execution) {
        this.grid = grid;
        this.dialect = dialect;
        this.missing = dialect.missing().forHeader(grid.names());
        int[] all = IntStream.range(0, missing.length).toArray();
        tallies = grid.sample(block -> {
            sampled.set(0, all.length, !block.isLast());
            return tally(block, all, execution);
        });
        poolMarks();
        tallyAllRows(sampled.stream().filter(this::isOpen).toArray(), execution);
    }

    private ColumnSurvey(ColumnSurvey first) {
        this.grid = first.grid;
        this.dialect = first.dialect;
        this.missing = first.missing;
        this.tallies = first.tallies.clone();
        poolMarks();
    }

    /** Returns whether a column was judged on its first rows alone. */
    boolean isSampled(int cell) {
        return sampled.get(cell);
    }

    /** Returns the survey in which every column that has a stray, however far down, is judged on all rows. */
    ColumnSurvey whole(Execution execution) {
        List<Field> fields = sampled.stream().mapToObj(cell -> field(cell, "")).toList();
        BitSet mixed = new BitSet();
        grid.scan(
                sampled.stream().toArray(),
                execution,
                block -> fields.stream().filter(field -> hasStray(block, field)).toList(),
                found -> found.forEach(field -> mixed.set(field.cell())));
        ColumnSurvey whole = new ColumnSurvey(this);
        whole.tallyAllRows(mixed.stream().toArray(), execution);
        return whole;
    }

    private static boolean hasStray(CellBlock block, Field field) {
        Column.Type type = field.column().type();
        for (int row = 0; row < block.size(); row++) {
            boolean plain = type == Column.Type.NUMBER
                    && !(Double.isNaN(block.storedNumber(row, field.cell()))
                            && Double.isNaN(block.plainNumber(
                                    row, field.cell(), field.numbers().plainMark())));
            if (!plain && block.problem(row) == null && field.isStray(block, row, type)) {
                return true;
            }
        }
        return false;
    }

    private void tallyAllRows(int[] cells, Execution execution) {
        if (cells.length == 0) {
            return;
        }
        for (int cell : cells) {
            tallies[cell] = new CellTally();
            sampled.clear(cell);
        }
        grid.scan(cells, execution, block -> tally(block, cells, Execution.SERIAL), found -> {
            for (int i = 0; i < cells.length; i++) {
                tallies[cells[i]].merge(found[i]);
            }
        });
        poolMarks();
    }

    CellTally tally(int cell) {
        return tallies[cell];
    }

    Field field(int cell, String name) {
        CellTally tally = tallies[cell];
        NumberReader numbers =
                new NumberReader(mark(tally), isPointLikely(tally), tally.unit(), grid.format(cell), null);
        return new Field(new Column(name, tally.type()), cell, numbers, dates(tally, Order.UNKNOWN), missing[cell]);
    }

    /** Returns what a column's cells, or the options, show of how it is written. */
    Notation notation(Field field) {
        CellTally tally = tallies[field.cell()];
        if (tally.type() == Column.Type.DATE) {
            List<Order> orders = dates(tally, Order.UNKNOWN).orders();
            return new Notation(
                    "", Mark.UNKNOWN, orders.size() == 1 ? orders.get(0) : Order.UNKNOWN, tally.hasStrayGaps());
        }
        String unit = tally.unit().isEmpty() ? grid.format(field.cell()) : tally.unit();
        return new Notation(unit, shownMark(tally), Order.UNKNOWN, tally.hasStrayGaps());
    }

    /** Returns the fields as a model reads them whose training had these notations, by name. */
    List<Field> asTrained(List<Field> fields, Map<String, Notation> trained) {
        long agreeing = 0;
        long contrary = 0;
        for (Field field : fields) {
            Mark mark =
                    trained.getOrDefault(field.column().name(), Notation.PLAIN).mark();
            agreeing += tallies[field.cell()].proofsOf(mark);
            contrary += tallies[field.cell()].proofsAgainst(mark);
        }
        List<Field> all = new ArrayList<>();
        for (Field field : fields) {
            Notation notation = trained.get(field.column().name());
            if (notation == null) {
                all.add(field);
                continue;
            }
            CellTally tally = tallies[field.cell()];
            // Beside "156 lb", a bare 170 is hardly in the kilograms of training.
            String needed = tally.hasUnitOtherThan(notation.unit()) ? notation.unit() : "";
            boolean own = notation.mark() == Mark.UNKNOWN || dialect.decimal() != Mark.UNKNOWN;
            Mark mark = own ? mark(tally) : weighed(tally, notation.mark(), agreeing, contrary);
            NumberReader numbers =
                    new NumberReader(mark, own && isPointLikely(tally), needed, grid.format(field.cell()), notation);
            all.add(new Field(field.column(), field.cell(), numbers, dates(tally, notation.order()), field.missing()));
        }
        return all;
    }

    private DateReader dates(CellTally tally, Order trained) {
        Order given = dialect.dates();
        return new DateReader(given == Order.UNKNOWN ? tally.dates.orders(trained) : List.of(given));
    }

    /** A sheet stores its numbers without a mark, and a column that has both shows none. */
    private Mark shownMark(CellTally tally) {
        boolean point = tally.proofsOf(Mark.POINT) > 0 || (isPointLikely(tally) && tally.hasAmbiguousPoints());
        boolean comma = tally.proofsOf(Mark.COMMA) > 0;
        if (mark(tally) != Mark.UNKNOWN || grid.separator().isEmpty() || point == comma) {
            return mark(tally);
        }
        return point ? Mark.POINT : Mark.COMMA;
    }

    /** Weighs the mark of training against the numbers, in all the model's columns, that agree with it or cannot. */
    private static Mark weighed(CellTally tally, Mark trained, long agreeing, long contrary) {
        if (agreeing == 0 && contrary >= ENOUGH_TO_OVERRULE) {
            return trained == Mark.POINT ? Mark.COMMA : Mark.POINT;
        }
        boolean doubtful =
                (contrary > 0 && contrary >= agreeing) || tally.proofsAgainst(trained) > tally.proofsOf(trained);
        return doubtful ? Mark.UNKNOWN : trained;
    }

    /** Returns whether a column has decimal commas although others have points. */
    boolean hasOddCommas(int cell) {
        CellTally tally = tallies[cell];
        return grid.separator().isPresent() && mark(tally) == Mark.UNKNOWN && points && provenMark(tally) == Mark.COMMA;
    }

    private CellTally[] tally(CellBlock block, int[] cells, Execution execution) {
        int[] sound = IntStream.range(0, block.size())
                .filter(row -> block.problem(row) == null)
                .toArray();
        return execution
                .map(cells.length, i -> {
                    CellTally found = new CellTally();
                    for (int row : sound) {
                        found.add(block, row, cells[i], missing[cells[i]]);
                    }
                    return found;
                })
                .toArray(CellTally[]::new);
    }

    private boolean isOpen(int cell) {
        CellTally tally = tallies[cell];
        boolean ambiguous = tally.hasAmbiguousCommas() || (tally.hasAmbiguousPoints() && !isPointLikely(tally));
        return switch (tally.type()) {
            case NUMBER -> tally.strays().count() > 0 || (mark(tally) == Mark.UNKNOWN && ambiguous);
            case DATE -> tally.strays().count() > 0 || (dialect.dates() == Order.UNKNOWN && tally.dates.isOpen());
            case LABEL, VERBATIM -> true;
        };
    }

    /** One program wrote the whole file, so what one column proves of the decimal mark holds for the others. */
    private void poolMarks() {
        points = Arrays.stream(tallies).anyMatch(tally -> provenMark(tally) == Mark.POINT);
        commas = Arrays.stream(tallies).anyMatch(tally -> provenMark(tally) == Mark.COMMA);
    }

    private static Mark provenMark(CellTally tally) {
        return tally.type() == Column.Type.NUMBER ? tally.provenMark() : Mark.UNKNOWN;
    }

    /** Returns the mark that was given or that the file proves. A sheet's real numbers say nothing of those typed as text. */
    private Mark mark(CellTally tally) {
        if (dialect.decimal() != Mark.UNKNOWN || grid.separator().isEmpty() || points == commas || besideLists(tally)) {
            return dialect.decimal();
        }
        return points ? Mark.POINT : Mark.COMMA;
    }

    /** Returns whether nothing speaks against a decimal point, in a column whose mark is not known. */
    private boolean isPointLikely(CellTally tally) {
        if (besideLists(tally)) {
            return points;
        }
        return grid.separator().isEmpty() || !(points || isSeparator(';') || tally.suggestsGroupingPoints());
    }

    /** Between commas, the other columns that seem to have decimal commas may be lists such as "1,2". */
    private boolean besideLists(CellTally tally) {
        return isSeparator(',') && commas && tally.provenMark() != Mark.COMMA;
    }

    private boolean isSeparator(char symbol) {
        return grid.separator().equals(Optional.of((byte) symbol));
    }
}
