package occam.selection.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import occam.selection.RandomProblem;
import occam.selection.search.Neighbourhood;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import org.junit.jupiter.api.Test;

class OneByOneTest {
    @Test
    void everyNeighbourHasTheEvidenceOfAPlainFit() {
        for (int seed = 0; seed < 60; seed++) {
            RandomProblem problem = seed % 2 == 0 ? RandomProblem.of(seed, 3, 9) : RandomProblem.categorical(seed);
            if (!(problem.chosenScorer() instanceof LeastSquaresScorer scorer)) {
                continue;
            }
            Neighbourhood near = new OneByOne(scorer).neighbourhoods().create();
            for (Scored model : problem.plainly().top().stream().limit(8).toList()) {
                near.moveTo(model.subset());
                for (int unit = 0; unit < scorer.space().count(); unit++) {
                    Subset flipped = model.subset().flip(unit);
                    if (scorer.space().allows(flipped)) {
                        assertThat(near.flipped(unit))
                                .as("seed %d", seed)
                                .isCloseTo(scorer.logBayesFactor(flipped), within(1e-6));
                    }
                }
            }
        }
    }
}
