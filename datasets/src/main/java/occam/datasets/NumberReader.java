package occam.datasets;

import occam.core.Words;
import occam.datasets.cells.Decimals;
import occam.datasets.cells.Numeral;

/**
 * Reads a column's numbers.
 *
 * @param unit what stands beside each of them, or ""
 */
record NumberReader(Mark mark, String unit) implements ValueReader {
    /** What is known of the decimal mark. */
    enum Mark {
        POINT,
        COMMA,
        /** 1.234 has a fraction, as nothing speaks against it, but 1,234 is ambiguous. */
        LIKELY_POINT,
        /** Both 1.234 and 1,234 are ambiguous. */
        UNKNOWN
    }

    /** Returns the mark with which a plain decimal needs no second look. */
    byte plainMark() {
        return switch (mark) {
            case POINT, LIKELY_POINT -> '.';
            case COMMA -> ',';
            case UNKNOWN -> Decimals.NO_MARK;
        };
    }

    @Override
    public double read(String word) {
        Numeral numeral = Numeral.parse(word);
        if (numeral == null) {
            return Double.NaN;
        }
        double value = valueOf(numeral);
        return numeral.unit().equals(unit) || (value == 0 && numeral.unit().isEmpty()) ? value : Double.NaN;
    }

    @Override
    public String problem(String word) {
        Numeral numeral = Numeral.parse(word);
        if (numeral == null || (unit.isEmpty() && !numeral.unit().isEmpty())) {
            return (word.matches("(?i)[-+]?(inf(inity)?|∞|[\\d.]+e\\+?\\d+)")
                            ? "is not a finite number."
                            : "is not a number.")
                    + " Correct it, call it missing with --na, or name the column in --categorical or --ignore.";
        }
        if (!numeral.unit().equals(unit)) {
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
            case LIKELY_POINT ->
                Math.abs(numeral.withPoint()) > Math.abs(numeral.withComma()) ? Double.NaN : numeral.withPoint();
            case UNKNOWN -> numeral.isAmbiguous() ? Double.NaN : numeral.value();
        };
    }
}
