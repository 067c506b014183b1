/** The forms of the weight precision A, and the searches for their hyperparameters. */
@NullMarked
package occam.core.fit.prior;

import org.jspecify.annotations.NullMarked;
