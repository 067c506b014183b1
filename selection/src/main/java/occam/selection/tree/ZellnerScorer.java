package occam.selection.tree;

import java.util.Optional;
import occam.selection.linear.Gram;
import occam.selection.linear.LeastSquaresScorer;
import occam.selection.linear.ZellnerEvidence;
import occam.selection.search.Pruner;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/** Zellner's A, whose evidence never rises with the residual, so that a tree can bound whole branches. */
public final class ZellnerScorer extends LeastSquaresScorer {
    private static final long serialVersionUID = 1L;

    public ZellnerScorer(Gram gram, ModelSpace space, ZellnerEvidence evidence) {
        super(gram, space, evidence);
    }

    @Override
    public Optional<Pruner> pruner(Subset good) {
        return Tree.fits(space()) && (space().dilution().isEmpty() || !mayOverlap())
                ? Optional.of(new Tree(this, good))
                : Optional.empty();
    }

    /** Where units share a column, a larger model's dilution has no bound in a smaller one's. */
    private boolean mayOverlap() {
        int[] columns = space().columns(Subset.of(space().units(unit -> true), space().count()));
        return columns.length > space().count() && gram().basis(columns).rank() < columns.length;
    }
}
