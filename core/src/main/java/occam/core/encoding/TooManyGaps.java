package occam.core.encoding;

import java.util.function.Function;

/**
 * A table of numbers is taken to be complete, so that it is read only once. Under {@link Missing#AUTO}, the scan
 * which finds otherwise ends with this, and the work starts again with the gaps filled in.
 */
public final class TooManyGaps extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooManyGaps() {
        super("Some rows are incomplete. Learn the encoding again with Missing.IMPUTE or DROP.");
    }

    /** Does work that learns an encoding and scans its rows, for a second time if there turn out to be gaps. */
    public static <R> R avoided(EncodingOptions options, Function<EncodingOptions, R> work) {
        try {
            return work.apply(options);
        } catch (TooManyGaps e) {
            return work.apply(options.withMissing(Missing.IMPUTE));
        }
    }
}
