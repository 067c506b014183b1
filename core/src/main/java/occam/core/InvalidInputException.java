package occam.core;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The data or an option cannot be used. The message says where, what is wrong and what to do. */
public final class InvalidInputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    /** Formats the message as {@link String#format} does, whatever the locale. */
    @SuppressWarnings("AnnotateFormatMethod") // the annotation would be a dependency for every user
    public InvalidInputException(String format, @Nullable Object... arguments) {
        super(String.format(Locale.ROOT, format, arguments));
    }
}
