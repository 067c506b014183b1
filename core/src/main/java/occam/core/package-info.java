/** What every part of Occam shares: errors, argument checks, threads and seeds. */
@NullMarked
package occam.core;

import org.jspecify.annotations.NullMarked;
