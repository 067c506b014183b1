/** The encoded design: complete numeric rows, with their columns grouped into terms. */
@NullMarked
package occam.core.data;

import org.jspecify.annotations.NullMarked;
