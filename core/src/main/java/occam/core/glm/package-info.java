/** Generalised linear models under Laplace's approximation: the pass over the rows, Newton's method and one fit. */
@NullMarked
package occam.core.glm;

import org.jspecify.annotations.NullMarked;
