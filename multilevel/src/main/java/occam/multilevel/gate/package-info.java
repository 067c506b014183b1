/** Gates, which say what block a new row belongs to without seeing its target. */
@NullMarked
package occam.multilevel.gate;

import org.jspecify.annotations.NullMarked;
