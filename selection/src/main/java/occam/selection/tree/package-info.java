/** The tuned include/exclude tree behind Zellner's scorer: exhaustive, bounded, and branch and bound. */
@NullMarked
package occam.selection.tree;

import org.jspecify.annotations.NullMarked;
