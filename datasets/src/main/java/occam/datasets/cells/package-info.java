/** Plain decimals and the spellings of missing values. Internal: use {@code Tables}. */
@NullMarked
package occam.datasets.cells;

import org.jspecify.annotations.NullMarked;
