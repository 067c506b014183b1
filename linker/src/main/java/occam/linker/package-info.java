/** Does at build time what the JVM would do for each lambda and record at each start, which is a seventh of a short command. */
@NullMarked
package occam.linker;

import org.jspecify.annotations.NullMarked;
