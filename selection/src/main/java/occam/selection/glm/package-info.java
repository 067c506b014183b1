/** The evidence for subsets under a family: Laplace's, and the quadratic approximation that proposes models and starts their fits. */
@NullMarked
package occam.selection.glm;

import org.jspecify.annotations.NullMarked;
