/** One block: its standardised rows, their evidence and their posterior. */
@NullMarked
package occam.multilevel.block;

import org.jspecify.annotations.NullMarked;
