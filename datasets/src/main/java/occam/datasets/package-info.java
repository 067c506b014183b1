/** Tables from files and streams, and the bundled data sets. */
@NullMarked
package occam.datasets;

import org.jspecify.annotations.NullMarked;
