/** Finds the table in delimited text, and reads its cells as people write them. */
@NullMarked
package occam.datasets.csv;

import org.jspecify.annotations.NullMarked;
