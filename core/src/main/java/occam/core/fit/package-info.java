/** One regression under a hypothesis about the weight precision A and the noise precision B, tuned by evidence. */
@NullMarked
package occam.core.fit;

import org.jspecify.annotations.NullMarked;
