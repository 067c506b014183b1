/** The YAML of a spec: nodes that know their lines, and grids. */
@NullMarked
package occam.experiments.spec;

import org.jspecify.annotations.NullMarked;
