/** The command line, which only parses arguments and prints results. */
@NullMarked
package occam.cli;

import org.jspecify.annotations.NullMarked;
