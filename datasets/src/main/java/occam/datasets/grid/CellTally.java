package occam.datasets.grid;

import java.util.Arrays;
import occam.core.cells.DateText;
import occam.core.cells.Notation;
import occam.core.cells.Numeral;
import occam.core.table.Column;
import occam.datasets.cells.Decimals;
import occam.datasets.cells.MissingWords;

/**
 * Counts the kinds of cell in a column, to decide how to read it. Tallies of separate rows merge. A stray is a cell of
 * another kind than the column's usual one, such as 3+ among numbers or 1998 among dates.
 */
final class CellTally {
    /** So many different numbers are measurements. Fewer, unless they repeat, are too few to tell what a stray means. */
    private static final int MANY_NUMBERS = 10;

    /** The months, or a scale from 0 to 10, are still few enough for a level each. */
    private static final int FEW_VALUES = 12;

    /** Up to one cell in so many may be a slip or a note. More are a way of writing the column. */
    private static final int CELLS_PER_SLIP = 10;

    /** The first different numbers. A set of them would take a wide table longer to collect than to read. */
    private final double[] firstNumbers = new double[FEW_VALUES + 1];

    private int distinct;
    final DateTally dates = new DateTally();
    private final CellCount dated = new CellCount();
    private final CellCount words = new CellCount();
    private final CellCount bare = new CellCount();
    private final CellCount withUnit = new CellCount();
    private long rows;
    private long filled;

    /** Words that are never strays: infinities, and those in rows that are no data. */
    private long faults;

    private String unit = "";
    private boolean mixedUnits;
    private boolean fractions;
    private boolean hundreds;
    private long onlyPoint;
    private long onlyComma;
    private long groupedIfPoint;
    private long groupedIfComma;

    void add(CellBlock block, int row, int cell, MissingWords missing) {
        String word = block.word(row, cell);
        long place = block.firstRow() + row;
        rows++;
        filled += word.isEmpty() ? 0 : 1;
        if (missing.isValue(word) || missing.isError(word)) {
            return;
        }
        Numeral numeral = Decimals.numeral(word);
        // "2024 Jan" is a month, not a number with a unit.
        DateText date = numeral == null || numeral.unit().length() > 2 ? DateText.parse(word) : null;
        if (date != null) {
            dates.add(date, word);
            dated.add(word, place);
        } else if (numeral != null) {
            (numeral.unit().isEmpty() ? bare : withUnit).add(word, place);
            // A number that a sheet stored as one shows nothing of the decimal mark.
            boolean stored = !Double.isNaN(block.storedNumber(row, cell));
            add(stored ? new Numeral(numeral.value(), numeral.value(), "") : numeral);
        } else if (Decimals.isInfinite(word) || block.isRemark(word, row, cell)) {
            faults++;
        } else {
            words.add(word, place);
        }
    }

    private void add(Numeral numeral) {
        addUnit(numeral.unit());
        double value = numeral.value();
        addDistinct(value);
        fractions |= value != Math.rint(value);
        hundreds |= numeral.withPoint() == numeral.withComma() && Math.abs(value) >= 100 && Math.abs(value) < 1000;
        onlyPoint += Double.isNaN(numeral.withComma()) ? 1 : 0;
        onlyComma += Double.isNaN(numeral.withPoint()) ? 1 : 0;
        groupedIfPoint += Math.abs(numeral.withPoint()) > Math.abs(numeral.withComma()) ? 1 : 0;
        groupedIfComma += Math.abs(numeral.withPoint()) < Math.abs(numeral.withComma()) ? 1 : 0;
    }

    private void addUnit(String found) {
        mixedUnits |= !unit.isEmpty() && !found.isEmpty() && !unit.equals(found);
        unit = unit.isEmpty() ? found : unit;
    }

    void merge(CellTally other) {
        Arrays.stream(other.firstNumbers, 0, other.distinct).forEach(this::addDistinct);
        rows += other.rows;
        filled += other.filled;
        faults += other.faults;
        dated.merge(other.dated);
        words.merge(other.words);
        bare.merge(other.bare);
        withUnit.merge(other.withUnit);
        addUnit(other.unit);
        mixedUnits |= other.mixedUnits;
        fractions |= other.fractions;
        hundreds |= other.hundreds;
        onlyPoint += other.onlyPoint;
        onlyComma += other.onlyComma;
        groupedIfPoint += other.groupedIfPoint;
        groupedIfComma += other.groupedIfComma;
        dates.merge(other.dates);
    }

    Column.Type type() {
        return isMixedCategory() ? Column.Type.LABEL : usualType();
    }

    private Column.Type usualType() {
        if (rows == 0) {
            return Column.Type.NUMBER; // so that the lack of rows is what a command complains of
        }
        long numbers = bare.count() + (unit().isEmpty() ? 0 : withUnit.count());
        long others = words.count() + faults + bare.count() + withUnit.count() - numbers;
        if (dated.count() > numbers) {
            return dated.count() >= others ? Column.Type.DATE : Column.Type.LABEL;
        }
        boolean measurements = distinct >= MANY_NUMBERS && words.hasFewSpellings() && !hasMixedUnits();
        return (numbers > 0 && numbers >= others) || measurements ? Column.Type.NUMBER : Column.Type.LABEL;
    }

    /** Returns the strays, of which a column that is usually labels has none. */
    CellCount strays() {
        return switch (usualType()) {
            case NUMBER -> unit().isEmpty() ? CellCount.of(words, dated, withUnit) : CellCount.of(words, dated);
            case DATE -> CellCount.of(words, bare, withUnit);
            case LABEL, VERBATIM -> new CellCount();
        };
    }

    /** Returns whether numbers and strays are levels alike: few values that repeat, or codes such as tickets' numbers. */
    boolean isMixedCategory() {
        if (usualType() != Column.Type.NUMBER || strays().count() == 0) {
            return false;
        }
        return distinct <= FEW_VALUES ? values() - strays().count() >= 2L * distinct : !fractions && !areFew(words);
    }

    /** Returns whether there are strays, and they are gaps. Those that are neither gaps nor levels are faults. */
    boolean hasStrayGaps() {
        boolean gaps = switch (type()) {
            case NUMBER -> distinct >= MANY_NUMBERS && areFew(strays());
            case DATE -> dated.count() >= MANY_NUMBERS && areFew(words); // old dates are often bare years
            case LABEL, VERBATIM -> false;
        };
        return gaps && strays().count() > 0;
    }

    private boolean areFew(CellCount cells) {
        return cells.hasFewSpellings() || CELLS_PER_SLIP * cells.count() <= values();
    }

    private long values() {
        return words.count() + dated.count() + bare.count() + withUnit.count();
    }

    boolean isBlank() {
        return filled == 0;
    }

    boolean isMostlyBlank() {
        return 2 * filled < rows;
    }

    boolean hasFractions() {
        return fractions;
    }

    /** Returns the one unit that most numbers have, or "". */
    String unit() {
        return withUnit.count() > bare.count() && !mixedUnits ? unit : "";
    }

    /** Returns whether most cells are numbers with a unit, but not the same one. */
    boolean hasMixedUnits() {
        return mixedUnits && withUnit.count() > bare.count() + words.count();
    }

    /** Returns the mark that most of the numbers with only one reading need, or UNKNOWN if there are none. */
    Notation.Mark provenMark() {
        if (onlyPoint + onlyComma == 0) {
            return Notation.Mark.UNKNOWN;
        }
        return onlyPoint >= onlyComma ? Notation.Mark.POINT : Notation.Mark.COMMA;
    }

    /** Returns how many numbers have a reading only with this mark. */
    long proofsOf(Notation.Mark mark) {
        return mark == Notation.Mark.POINT ? onlyPoint : mark == Notation.Mark.COMMA ? onlyComma : 0;
    }

    /** Returns how many numbers have no reading with this mark. */
    long proofsAgainst(Notation.Mark mark) {
        return mark == Notation.Mark.POINT ? onlyComma : mark == Notation.Mark.COMMA ? onlyPoint : 0;
    }

    /** Returns whether any number has a unit other than this one. */
    boolean hasUnitOtherThan(String expected) {
        return mixedUnits || !(unit.isEmpty() || unit.equals(expected));
    }

    /** Returns whether there is a number like 1,234. */
    boolean hasAmbiguousCommas() {
        return groupedIfPoint > 0;
    }

    /** Returns whether there is a number like 1.234. */
    boolean hasAmbiguousPoints() {
        return groupedIfComma > 0;
    }

    /** Returns whether there are numbers like 980 beside ones like 1.200, whose point may then group thousands. */
    boolean suggestsGroupingPoints() {
        return hundreds && hasAmbiguousPoints();
    }

    private void addDistinct(double value) {
        int at = distinct > FEW_VALUES ? distinct : 0;
        while (at < distinct && firstNumbers[at] != value) {
            at++;
        }
        if (at == distinct && distinct <= FEW_VALUES) {
            firstNumbers[distinct++] = value;
        }
    }
}
