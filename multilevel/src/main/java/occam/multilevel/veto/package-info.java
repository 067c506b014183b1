/** Explanations of the rows, other than blocks, that can overrule a number of blocks. */
@NullMarked
package occam.multilevel.veto;

import org.jspecify.annotations.NullMarked;
