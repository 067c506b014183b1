/** Multilevel models: one regression for each block of rows, with the partition chosen by evidence. */
@NullMarked
package occam.multilevel;

import org.jspecify.annotations.NullMarked;
