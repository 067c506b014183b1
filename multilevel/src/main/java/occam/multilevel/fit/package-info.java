/** Runs a search, chooses the number of blocks and fits their regressions. */
@NullMarked
package occam.multilevel.fit;

import org.jspecify.annotations.NullMarked;
