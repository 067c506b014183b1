package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import occam.core.family.Family;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Targets that are 0 in all but a row or two, which a handful of any features can single out. */
class RareEventsTest {
    @ParameterizedTest
    @EnumSource(names = {"BINOMIAL", "POISSON", "SUCCESSES"})
    void oneEventKeepsNoCrowdOfFeatures(Family family) {
        for (int seed = 0; seed < 4; seed++) {
            Flawed table = new Flawed(family, 500, seed).set("y", i -> i == 123 ? 1 : 0);
            IntStream.range(8, 21).forEach(j -> table.set("x" + j, i -> table.random.nextGaussian()));
            Selection found = table.select();

            assertThat(found.selected()).hasSizeLessThan(3);
            assertThat(found.inclusion().values().stream().mapToDouble(p -> p).sum())
                    .isLessThan(5);
        }
    }
}
