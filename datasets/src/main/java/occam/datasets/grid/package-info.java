/** Gives the columns of any grid of cells their names and types, so that every format reads alike. */
@NullMarked
package occam.datasets.grid;

import org.jspecify.annotations.NullMarked;
