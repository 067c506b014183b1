/** The report of an analysis: its summary, warnings, figures and tables on one page. */
@NullMarked
package occam.report.html;

import org.jspecify.annotations.NullMarked;
