/** The text of cells: numbers and dates as people write them, and fields of CSV. */
@NullMarked
package occam.core.cells;

import org.jspecify.annotations.NullMarked;
