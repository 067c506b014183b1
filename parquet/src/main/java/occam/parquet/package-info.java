/** Reads Parquet files page by page. It has no API: {@code Tables.read} uses it if it is there. */
@NullMarked
package occam.parquet;

import org.jspecify.annotations.NullMarked;
