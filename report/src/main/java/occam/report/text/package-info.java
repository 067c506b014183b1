/** Results as text for a terminal. */
@NullMarked
package occam.report.text;

import org.jspecify.annotations.NullMarked;
