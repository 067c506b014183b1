/** Immutable vectors, matrices and decompositions. */
@NullMarked
package occam.core.linalg;

import org.jspecify.annotations.NullMarked;
