/** What an experiment compares: Occam's analyses, and the interfaces for methods of your own. */
@NullMarked
package occam.experiments.method;

import org.jspecify.annotations.NullMarked;
