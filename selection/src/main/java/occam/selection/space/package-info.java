/** The models that a search may visit, and their prior odds. */
@NullMarked
package occam.selection.space;

import org.jspecify.annotations.NullMarked;
