package occam.datasets.grid;

import java.util.HashSet;
import java.util.Set;
import occam.core.cells.DateText;
import occam.core.cells.Notation;
import occam.core.cells.Numeral;
import occam.core.table.Column;
import occam.datasets.cells.Decimals;
import occam.datasets.cells.MissingWords;

/** Counts the kinds of cell in a column, to decide how to read it. Tallies of separate rows merge. */
final class CellTally {
    /** So many different numbers beside so few different words are measurements, even if the words are more frequent. */
    private static final int MANY_NUMBERS = 10;

    private static final int FEW_WORDS = 3;

    private final Set<Object> distinctNumbers = new HashSet<>();
    private final Set<Object> distinctWords = new HashSet<>();
    final DateTally dates = new DateTally();
    private long rows;
    private long filled;
    private long words;
    private long bare;
    private long withUnit;
    private String unit = "";
    private boolean mixedUnits;
    private boolean fractions;
    private boolean hundreds;
    private long onlyPoint;
    private long onlyComma;
    private long groupedIfPoint;
    private long groupedIfComma;

    /** A number that a sheet {@code stored} as one shows nothing of the decimal mark. */
    void add(String word, boolean stored, MissingWords missing) {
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
        } else if (numeral != null) {
            add(stored ? new Numeral(numeral.value(), numeral.value(), "") : numeral);
        } else {
            words++;
            addUpTo(FEW_WORDS + 1, distinctWords, word);
        }
    }

    private void add(Numeral numeral) {
        if (numeral.unit().isEmpty()) {
            bare++;
        } else {
            withUnit++;
            addUnit(numeral.unit());
        }
        double value = numeral.value();
        addUpTo(MANY_NUMBERS, distinctNumbers, value);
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
        other.distinctNumbers.forEach(value -> addUpTo(MANY_NUMBERS, distinctNumbers, value));
        other.distinctWords.forEach(word -> addUpTo(FEW_WORDS + 1, distinctWords, word));
        rows += other.rows;
        filled += other.filled;
        words += other.words;
        bare += other.bare;
        withUnit += other.withUnit;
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

    /** The usual kind of cell gives the type, so that a stray one is an error and does not change it. */
    Column.Type type() {
        if (rows == 0) {
            return Column.Type.NUMBER; // so that the lack of rows is what a command complains of
        }
        long numbers = unit().isEmpty() ? bare : bare + withUnit;
        long others = words + bare + withUnit - numbers;
        if (dates.count > numbers) {
            return dates.count >= others ? Column.Type.DATE : Column.Type.LABEL;
        }
        boolean measurements =
                distinctNumbers.size() == MANY_NUMBERS && distinctWords.size() <= FEW_WORDS && !hasMixedUnits();
        return (numbers > 0 && numbers >= others) || measurements ? Column.Type.NUMBER : Column.Type.LABEL;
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
        return withUnit > bare && !mixedUnits ? unit : "";
    }

    /** Returns whether most cells are numbers with a unit, but not the same one. */
    boolean hasMixedUnits() {
        return mixedUnits && withUnit > bare + words;
    }

    /** Returns the mark that most of the numbers with only one reading need, or AUTO if there are none. */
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

    private static void addUpTo(int most, Set<Object> distinct, Object value) {
        if (distinct.size() < most) {
            distinct.add(value);
        }
    }
}
