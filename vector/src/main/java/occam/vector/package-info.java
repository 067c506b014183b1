/** The kernels in vector instructions, which the core loads if the JVM has them. It is internal. */
@NullMarked
package occam.vector;

import org.jspecify.annotations.NullMarked;
