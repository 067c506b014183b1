package occam.core.encoding;

import static occam.core.encoding.Encodings.column;
import static occam.core.encoding.Encodings.learn;
import static occam.core.encoding.Encodings.options;
import static occam.core.encoding.Encodings.table;
import static occam.core.encoding.Encodings.warnings;
import static occam.core.encoding.Encodings.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import occam.core.Execution;
import occam.core.data.Layout;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import org.junit.jupiter.api.Test;

class ProductsTest {
    private static final Table TABLE = table(4).numbers("a", 1, 2, 3, 6)
            .numbers("b", 0, 1, 1, 0)
            .labels("c", words("p q p q"))
            .build();

    @Test
    void factorsAreCentredOnTheirTrainingMeans() {
        TableDesign design = learn(TABLE, "powers", "3", "interactions", "all");

        assertThat(design.layout().termNames()).containsExactly("a", "b", "c", "a^2", "a^3", "a:b", "a:c", "b:c");
        assertThat(column(design, "a^3")).containsExactly(-8, -1, 0, 27);
        assertThat(column(design, "a:c=q")).containsExactly(new double[] {1, -0.5, 0, 1.5}, within(0.0));
        Table later = table(1).numbers("a", 13).numbers("b", 1).labels("c", "p").build();
        assertThat(column(design.encoding().design(later, Missing.FAIL), "a^2")).containsExactly(100);
    }

    @Test
    void withoutAnInterceptProductsPassThroughTheOrigin() {
        TableDesign design = Encoding.learn(TABLE, "y", List.of(), false, options("powers", "a:2"), Execution.SERIAL);

        assertThat(column(design, "a^2")).containsExactly(1, 4, 9, 36);
    }

    @Test
    void everyProductHasItsParentsBeforeIt() {
        Layout layout = learn(TABLE, "interactions", "C:a:b", "powers", "a:3").layout();

        assertThat(layout.termNames()).endsWith("a:b", "a:c", "b:c", "a:b:c");
        assertThat(layout.terms().get(layout.term("a:b:c")).parents()).containsExactly("a:b", "a:c", "b:c");
        assertThat(layout.terms().get(layout.term("a:c")).parents()).containsExactly("a", "c");
        assertThat(layout.terms().get(layout.term("a^3")).parents()).containsExactly("a^2");
    }

    @Test
    void plainNamesArePairedWithOneAnotherOrAloneWithAll() {
        assertThat(learn(TABLE, "interactions", "c,a").layout().termNames()).containsExactly("a", "b", "c", "a:c");
        assertThat(learn(TABLE, "interactions", "b").layout().termNames()).containsExactly("a", "b", "c", "a:b", "b:c");
    }

    @Test
    void powersThatOnlyRepeatLowerOnesAreLeftOut() {
        TableDesign design = learn(TABLE, "powers", "a:5");

        assertThat(design.layout().termNames()).endsWith("a^3");
        assertThat(warnings(design)).contains("too few distinct values");
    }

    @Property(tries = 20, seed = "1")
    void shiftingAndScalingAColumnOnlyScalesItsProducts(@ForAll long seed) {
        Random random = new Random(seed);
        double[] a = random.ints(40, 0, 1000).asDoubleStream().toArray();
        double[] b = random.doubles(40).toArray();
        double[] moved = Arrays.stream(a).map(value -> 4 * value + 1e9).toArray();
        TableDesign plain =
                learn(table(40).numbers("a", a).numbers("b", b).build(), "powers", "2", "interactions", "all");
        TableDesign other =
                learn(table(40).numbers("a", moved).numbers("b", b).build(), "powers", "2", "interactions", "all");

        // A mean near 1e9 is rounded by 6e-8, which a factor of at most 4,000 doubles into 5e-4.
        assertThat(column(other, "a^2"))
                .containsExactly(
                        Arrays.stream(column(plain, "a^2"))
                                .map(value -> 16 * value)
                                .toArray(),
                        within(1e-3));
        assertThat(column(other, "a:b"))
                .containsExactly(
                        Arrays.stream(column(plain, "a:b"))
                                .map(value -> 4 * value)
                                .toArray(),
                        within(1e-7));
    }

    @Test
    void senselessRequestsAreRefused() {
        assertThatThrownBy(() -> learn(TABLE, "powers", "c:2")).hasMessageContaining("categorical");
        assertThatThrownBy(() -> learn(TABLE, "powers", "40")).hasMessageContaining("from 1 to 12");
        assertThatThrownBy(() -> learn(TABLE, "interactions", "a:A")).hasMessageContaining("withPowers");
        assertThatThrownBy(() -> learn(TABLE, "interactions", "a:d")).hasMessageContaining("no feature \"d\"");
        assertThatThrownBy(
                        () -> warnings(learn(table(3).numbers("a", 1, 2, 1e200).build(), "powers", "2")))
                .hasMessageContainingAll("a^2", "too large");
    }

    @Test
    void tooManyProductsAreRefusedBeforeTheyAreMade() {
        double[][] x = new double[2][2000];
        Arrays.fill(x[1], 1);

        assertThatThrownBy(() -> learn(MemoryTable.of(x, new double[2]), "interactions", "all"))
                .hasMessageContaining("more than 100,000 columns");
    }
}
