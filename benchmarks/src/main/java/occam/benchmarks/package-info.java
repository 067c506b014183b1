/** One suite for each part of Occam, measured beside its peers. */
@NullMarked
package occam.benchmarks;

import org.jspecify.annotations.NullMarked;
