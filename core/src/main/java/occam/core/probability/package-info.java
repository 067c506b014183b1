/** Distributions of one quantity, and their mixtures. */
@NullMarked
package occam.core.probability;

import org.jspecify.annotations.NullMarked;
