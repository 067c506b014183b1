/** Folds, and the scores of a whole analysis on rows that it has not seen. */
@NullMarked
package occam.pipeline.validation;

import org.jspecify.annotations.NullMarked;
