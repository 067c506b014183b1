/** The default forecast: a few large effects over a background of many small ones. */
@NullMarked
package occam.selection.forecast;

import org.jspecify.annotations.NullMarked;
