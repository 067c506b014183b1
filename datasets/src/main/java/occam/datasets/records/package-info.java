/** Delimited text split into records and cells. Internal: use {@code Tables}. */
@NullMarked
package occam.datasets.records;

import org.jspecify.annotations.NullMarked;
