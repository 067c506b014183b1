/** One ranking of blocks and of what else passes for blocks, alone and together. */
@NullMarked
package occam.multilevel.explain;

import org.jspecify.annotations.NullMarked;
