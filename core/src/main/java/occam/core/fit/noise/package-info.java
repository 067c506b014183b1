/** The forms of the noise precision B, each in one file with its search, its forecast and its saved form. */
@NullMarked
package occam.core.fit.noise;

import org.jspecify.annotations.NullMarked;
