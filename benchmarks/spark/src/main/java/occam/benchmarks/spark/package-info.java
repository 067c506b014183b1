/** Selection on Spark, beside Spark's own linear regression. */
@NullMarked
package occam.benchmarks.spark;

import org.jspecify.annotations.NullMarked;
