/** Experiments: methods compared on shared folds of shared data, from a spec to the tables and figures of a paper. */
@NullMarked
package occam.experiments;

import org.jspecify.annotations.NullMarked;
