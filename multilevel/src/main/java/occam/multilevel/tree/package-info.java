/** The search for a tree of thresholds on the features. */
@NullMarked
package occam.multilevel.tree;

import org.jspecify.annotations.NullMarked;
