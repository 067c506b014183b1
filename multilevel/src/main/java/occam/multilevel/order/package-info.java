/** The search for change points along an ordered column. */
@NullMarked
package occam.multilevel.order;

import org.jspecify.annotations.NullMarked;
