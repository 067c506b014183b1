/** Tables, numbers and pages for people to read, in which users' text always stays text. */
@NullMarked
package occam.report;

import org.jspecify.annotations.NullMarked;
