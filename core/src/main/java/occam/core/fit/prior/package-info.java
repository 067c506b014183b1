/** The regression that is left once the noise is whitened, the forms of its weight precision A, and their searches. */
@NullMarked
package occam.core.fit.prior;

import org.jspecify.annotations.NullMarked;
