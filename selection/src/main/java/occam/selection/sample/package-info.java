/** Samples models with several Markov chains. */
@NullMarked
package occam.selection.sample;

import org.jspecify.annotations.NullMarked;
