/** Files, streams, gzip and workbooks as text that can be read again. Internal: use {@code Tables}. */
@NullMarked
package occam.datasets.source;

import org.jspecify.annotations.NullMarked;
