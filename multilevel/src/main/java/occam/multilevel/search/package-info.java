/** What every search over partitions is given, and what it returns. */
@NullMarked
package occam.multilevel.search;

import org.jspecify.annotations.NullMarked;
