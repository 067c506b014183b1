/** Yes/no, class and count targets: their families, and their forecasts. */
@NullMarked
package occam.core.family;

import org.jspecify.annotations.NullMarked;
