/** Checks of the rows before a search: copies, far rows, and the shape of the noise. */
@NullMarked
package occam.selection.rows;

import org.jspecify.annotations.NullMarked;
