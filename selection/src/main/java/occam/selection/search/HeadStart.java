package occam.selection.search;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;

/**
 * What is known before the tree is searched. Only the time taken depends on how good it is.
 *
 * @param top good models, best first
 * @param logTotal about the log of the summed exp(score) of all models, and at least the best known score
 * @param isSmall whether the tree is too small to be worth planning for
 */
public record HeadStart(List<Scored> top, double logTotal, boolean isSmall) {
    private static final int MOST_EXPANDED = 128;

    public static HeadStart ofSmall(List<Scored> top) {
        return new HeadStart(top, Scored.logMass(top), true);
    }

    /** Adds the neighbours of the best models found, since a path or a short sample meets few of them. */
    public static HeadStart of(
            List<Scored> found, double logTotal, Scorer scorer, Neighbourhood.Source neighbourhoods, int kept) {
        TopModels top = new TopModels(kept);
        top.offerAll(found);
        Walker walker = new Walker(scorer.space(), neighbourhoods.create(), Subset.EMPTY);
        Set<Subset> expanded = new HashSet<>();
        for (int round = 1; round <= MOST_EXPANDED; round *= 2) {
            top.ranked().stream()
                    .map(Scored::subset)
                    .filter(expanded::add)
                    .limit(round)
                    .forEach(subset -> {
                        walker.moveTo(subset);
                        walker.offerNeighboursTo(top);
                    });
        }
        List<Scored> ranked = top.ranked();
        double known = Scored.logMass(ranked);
        return new HeadStart(ranked, Math.max(known, Math.min(logTotal, known + 30)), false);
    }
}
