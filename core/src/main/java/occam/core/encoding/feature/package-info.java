/** The kinds of feature, each of which computes and describes its own columns. */
@NullMarked
package occam.core.encoding.feature;

import org.jspecify.annotations.NullMarked;
