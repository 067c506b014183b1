/** What every search needs, and the searches that work with any scorer. */
@NullMarked
package occam.selection.search;

import org.jspecify.annotations.NullMarked;
