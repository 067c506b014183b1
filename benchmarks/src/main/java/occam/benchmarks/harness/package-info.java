/** What the suites share: timing, child processes, peers and the table of results. */
@NullMarked
package occam.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
