/** Reads experiments from YAML. */
@NullMarked
package occam.experiments.spec;

import org.jspecify.annotations.NullMarked;
