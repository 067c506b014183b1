/** A feature selector and a regressor for Spark ML, which reduce the rows to statistics and never collect them. */
@NullMarked
package occam.spark;

import org.jspecify.annotations.NullMarked;
