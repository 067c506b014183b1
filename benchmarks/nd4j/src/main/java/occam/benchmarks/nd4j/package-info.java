/** Cross-products on ND4J's native BLAS, beside Occam's own kernel. */
@NullMarked
package occam.benchmarks.nd4j;

import org.jspecify.annotations.NullMarked;
