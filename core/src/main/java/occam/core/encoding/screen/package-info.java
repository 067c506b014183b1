/** Fits splines to a sample of rows, and screens it for the curves and pairs that are worth offering to a search. */
@NullMarked
package occam.core.encoding.screen;

import org.jspecify.annotations.NullMarked;
