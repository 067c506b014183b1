/** Selection, fitting, prediction and preprocessing on ND4J's arrays and iterators. */
@NullMarked
package occam.nd4j;

import org.jspecify.annotations.NullMarked;
