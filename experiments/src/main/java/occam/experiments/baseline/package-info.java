/** The usual regressions that Occam is measured against. */
@NullMarked
package occam.experiments.baseline;

import org.jspecify.annotations.NullMarked;
