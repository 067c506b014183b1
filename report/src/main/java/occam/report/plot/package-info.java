/** Figures as SVG: marks are drawn on a plot's two axes, and one or more plots make a figure. */
@NullMarked
package occam.report.plot;

import org.jspecify.annotations.NullMarked;
