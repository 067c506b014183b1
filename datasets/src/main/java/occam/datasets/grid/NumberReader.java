package occam.datasets.grid;

import occam.core.Words;
import occam.core.cells.Notation;
import occam.core.cells.Notation.Mark;
import occam.core.cells.Numeral;
import occam.datasets.cells.Decimals;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column's numbers.
 *
 * @param pointLikely whether, with no mark known, 1.234 has a fraction, as nothing speaks against it. 1,234 is ambiguous
 * @param unit what must stand beside each of them, or ""
 * @param format the unit that a sheet shows the column's stored numbers in, or ""
 * @param trained how a model's training wrote the column, if these are its new rows
 */
record NumberReader(
        Mark mark,
        boolean pointLikely,
        String unit,
        String format,
        @Nullable Notation trained) implements ValueReader {

    /** Returns the mark with which a plain decimal needs no second look. */
    byte plainMark() {
        return switch (mark) {
            case POINT -> '.';
            case COMMA -> ',';
            case UNKNOWN -> pointLikely ? (byte) '.' : Decimals.NO_MARK;
        };
    }

    @Override
    public double read(String word) {
        Numeral numeral = Decimals.numeral(word);
        return numeral != null && hasRightUnit(numeral) ? valueOf(numeral) : Double.NaN;
    }

    @Override
    public boolean isStray(String word) {
        Numeral numeral = Decimals.numeral(word);
        if (numeral == null) {
            return !Decimals.isInfinite(word);
        }
        return expectedUnit().isEmpty() && !numeral.unit().isEmpty();
    }

    /** Returns whether a number needs no unit beside it. */
    boolean takesBare() {
        return unit.isEmpty() && (trained == null || trained.admits("", 1));
    }

    /** Returns whether a sheet's stored numbers are in the right unit. A format leaves them on the scale of bare ones. */
    boolean takesStored() {
        return format.isEmpty()
                ? takesBare()
                : expectedUnit().isEmpty() || expectedUnit().equals(format);
    }

    private String expectedUnit() {
        return trained == null ? unit : trained.unit();
    }

    private boolean hasRightUnit(Numeral numeral) {
        if (numeral.unit().isEmpty()) {
            return numeral.value() == 0 || takesBare();
        }
        return numeral.unit().equals(expectedUnit());
    }

    @Override
    public String problem(String word) {
        Numeral numeral = Decimals.numeral(word);
        if (numeral != null && trained != null && !hasRightUnit(numeral)) {
            return trained.mismatch(numeral.unit());
        }
        if (numeral == null
                || (trained == null && unit.isEmpty() && !numeral.unit().isEmpty())) {
            return (Decimals.isInfinite(word) ? "is not a finite number." : "is not a number.")
                    + " Correct it, call it missing with --na, or name the column in --categorical or --ignore.";
        }
        if (!hasRightUnit(numeral)) {
            return "lacks the unit \"" + unit + "\" of the column's other numbers. Write them all in one unit.";
        }
        if (numeral.isAmbiguous()) {
            return "could be " + Words.spelling(numeral.withPoint()) + " or " + Words.spelling(numeral.withComma())
                    + ". Say which with --decimal point or --decimal comma.";
        }
        String own = mark == Mark.COMMA ? "point" : "comma";
        String expected = mark == Mark.COMMA ? "comma" : "point";
        return "needs a decimal " + own + ", but the column is read with a decimal " + expected
                + ". Correct it, or use --decimal " + own + ".";
    }

    private double valueOf(Numeral numeral) {
        return switch (mark) {
            case POINT -> numeral.withPoint();
            case COMMA -> numeral.withComma();
            case UNKNOWN ->
                pointLikely ? numeral.withLikelyPoint() : numeral.isAmbiguous() ? Double.NaN : numeral.value();
        };
    }
}
