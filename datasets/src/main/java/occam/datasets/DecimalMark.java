package occam.datasets;

import occam.core.Words;

/** What stands before the fraction of a number. The other mark may then group thousands. */
public enum DecimalMark {
    /** Whichever the file's numbers prove. Where they prove nothing, {@code 1,234} is an error. */
    AUTO,
    /** As in {@code 1,234.5}. */
    POINT,
    /** As in {@code 1.234,5}. */
    COMMA;

    /** Reads a name such as {@code comma}, or the character itself. */
    public static DecimalMark parse(String text) {
        return switch (text) {
            case "." -> POINT;
            case "," -> COMMA;
            default -> Words.choice("decimal mark", text, DecimalMark.class);
        };
    }

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
