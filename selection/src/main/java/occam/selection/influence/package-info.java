/** What leaving rows out does to the cross-products and to the models' weights. */
@NullMarked
package occam.selection.influence;

import org.jspecify.annotations.NullMarked;
