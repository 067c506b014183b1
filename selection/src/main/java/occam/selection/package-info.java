/** Which features matter: priors over subsets, searches, and the average over models. Start at {@link occam.selection.Subsets}. */
@NullMarked
package occam.selection;

import org.jspecify.annotations.NullMarked;
