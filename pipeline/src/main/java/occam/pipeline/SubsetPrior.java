package occam.pipeline;

import java.util.List;
import occam.core.compare.Candidate;
import occam.core.compare.CandidatePrior;
import occam.core.linalg.Vector;
import occam.selection.ModelPrior;

/** Weighs hypotheses by their number of features, as a selection would. */
record SubsetPrior(ModelPrior prior) implements CandidatePrior {
    @Override
    public Vector logWeights(List<? extends Candidate<?>> candidates) {
        return Vector.tabulate(
                candidates.size(), i -> logWeight((Hypothesis) candidates.get(i).model()));
    }

    private double logWeight(Hypothesis hypothesis) {
        var layout = hypothesis.fit().layout();
        int forced = (int) hypothesis.fit().options().always().stream()
                .map(layout::term)
                .distinct()
                .count();
        return prior.logOdds(
                hypothesis.features().size() - forced,
                layout.terms().size() - forced,
                hypothesis.fit().rows());
    }

    @Override
    public String toString() {
        return prior.toString();
    }
}
