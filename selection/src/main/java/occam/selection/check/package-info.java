/** Reads the rows once, and checks them for missing-value codes, copies and far rows. */
@NullMarked
package occam.selection.check;

import org.jspecify.annotations.NullMarked;
