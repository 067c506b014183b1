/** The evidence for linear models with Gaussian noise, from cross-products. */
@NullMarked
package occam.selection.linear;

import org.jspecify.annotations.NullMarked;
