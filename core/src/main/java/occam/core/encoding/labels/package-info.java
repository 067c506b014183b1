/** Counts and matches labels, however people spelled them. */
@NullMarked
package occam.core.encoding.labels;

import org.jspecify.annotations.NullMarked;
