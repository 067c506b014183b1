/** Mixtures of regressions, in which a row belongs to each block with some probability. */
@NullMarked
package occam.multilevel.mixture;

import org.jspecify.annotations.NullMarked;
