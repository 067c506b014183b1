/** Seeded generators of regression data whose truth is known. */
@NullMarked
package occam.datasets.synthetic;

import org.jspecify.annotations.NullMarked;
