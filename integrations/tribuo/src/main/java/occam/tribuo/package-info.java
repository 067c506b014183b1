/** A feature selector and a trainer for Tribuo's regression problems. */
@NullMarked
package occam.tribuo;

import org.jspecify.annotations.NullMarked;
