/** The spellings of numbers, dates and missing values. Internal: use {@code Tables}. */
@NullMarked
package occam.datasets.cells;

import org.jspecify.annotations.NullMarked;
