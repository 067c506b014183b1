/** Turns an experiment's results into tables, figures and one page. */
@NullMarked
package occam.experiments.view;

import org.jspecify.annotations.NullMarked;
