/** The front door: a table in; an analysis, and a model that predicts and transforms, out. */
@NullMarked
package occam.pipeline;

import org.jspecify.annotations.NullMarked;
