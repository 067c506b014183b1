/** Ranks and pools any models that have a log evidence, and two conjugate models to try it on. */
@NullMarked
package occam.core.compare;

import org.jspecify.annotations.NullMarked;
