/** Turns a table's columns into a numeric design, and new rows into the same columns. */
@NullMarked
package occam.core.encoding;

import org.jspecify.annotations.NullMarked;
