package occam.selection.check;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import occam.core.Decision;
import occam.core.encoding.Codes;

/** Looks for one kind of cell or row that would mislead any model. */
public interface RowCheck {
    /** Returns what it found, if anything. */
    Optional<Finding> on(Scan rows, Setting setting);

    /** What was decided, and the rows that the next stage gets. */
    record Finding(Decision decision, Scan rows) {}

    /** Takes a second look at rows, given the first model of them. */
    @FunctionalInterface
    interface Closer {
        /** Returns nothing if it sees no more than that. */
        Optional<Reference> at(Scan rows, Reference first, boolean shaped);
    }

    /** What a check may use.
     *
     * @param fitter fits a model to some rows, unless they are too few or lack a class
     * @param closer fits one without the errors that the rows share, if those are most of the noise, and if asked with any curves and pairs
     * @param rereader reads the table again, with gaps in place of some codes
     * @param effects the columns whose levels have effects of their own
     * @param acts whether findings are acted on, and not just reported
     */
    record Setting(
            Function<Scan, Optional<Reference>> fitter,
            Closer closer,
            Function<Codes, Scan> rereader,
            List<String> effects,
            boolean acts) {
        /** The end of a warning to whoever asked for the textbook analysis. */
        public static final String TEXTBOOK =
                " Naming --g or --min-g takes the rows as they are; leave it out to allow for this.";

        /** Returns the finding of something that stays as it is. */
        Finding kept(String reason, Scan rows) {
            return new Finding(
                    new Decision.Note(Decision.Stage.ROWS, "kept", reason + (acts ? "" : TEXTBOOK), true), rows);
        }
    }
}
