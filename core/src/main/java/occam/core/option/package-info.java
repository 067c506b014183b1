/** Declares each option once, for Java, the command line, specs, integrations and provenance. */
@NullMarked
package occam.core.option;

import org.jspecify.annotations.NullMarked;
