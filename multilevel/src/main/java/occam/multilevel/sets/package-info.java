/** The search in which any row or level may go in any block. */
@NullMarked
package occam.multilevel.sets;

import org.jspecify.annotations.NullMarked;
