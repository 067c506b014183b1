/** The regression that is left once the noise is whitened and the flat terms are integrated out, and the way back. */
@NullMarked
package occam.core.fit.reduced;

import org.jspecify.annotations.NullMarked;
