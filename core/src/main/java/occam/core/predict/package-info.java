/** What a fitted model knows about new rows, as plain immutable values that can be saved. */
@NullMarked
package occam.core.predict;

import org.jspecify.annotations.NullMarked;
