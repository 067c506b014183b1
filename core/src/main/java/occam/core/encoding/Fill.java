package occam.core.encoding;

import java.util.List;
import occam.core.Saved;
import occam.core.linalg.Vector;

/**
 * The regression from which gaps in an encoded column are filled: mean + Σ slope × (other column − centre), with errors of this sd.
 *
 * @param on other encoded columns, without any cycle
 */
public record Fill(
        String column,
        double mean,
        List<String> on,
        Vector centres,
        Vector slopes,
        @Saved.Positive double sd) {
    /** Checks that the sizes agree. */
    public Fill {
        on = List.copyOf(on);
        centres.requireSize("centres", on.size());
        slopes.requireSize("slopes", on.size());
    }
}
