/** Tables as users have them: named columns of numbers, labels and dates. */
@NullMarked
package occam.core.table;

import org.jspecify.annotations.NullMarked;
