/** Reads residuals of any family for signs of clusters, series, panels and uneven noise. */
@NullMarked
package occam.selection.suspect;

import org.jspecify.annotations.NullMarked;
