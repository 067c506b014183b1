/** Numbers and text as each output format needs them. */
@NullMarked
package occam.report.format;

import org.jspecify.annotations.NullMarked;
