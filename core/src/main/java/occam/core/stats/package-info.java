/** Counts, means and centred cross-products: all that a regression needs to know about its rows. */
@NullMarked
package occam.core.stats;

import org.jspecify.annotations.NullMarked;
