package occam.core.encoding;

import static occam.core.encoding.Encodings.column;
import static occam.core.encoding.Encodings.labels;
import static occam.core.encoding.Encodings.learn;
import static occam.core.encoding.Encodings.options;
import static occam.core.encoding.Encodings.table;
import static occam.core.encoding.Encodings.warnings;
import static occam.core.encoding.Encodings.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.encoding.labels.LabelTally;
import occam.core.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CategoriesTest {
    @Test
    void aTextColumnIsOneTermWithoutItsFirstLevel() {
        TableDesign design = learn(of("west east north east west north"));

        assertThat(design.layout().termNames()).containsExactly("c");
        assertThat(design.layout().columns()).containsExactly("c=north", "c=west");
        assertThat(column(design, "c=west")).containsExactly(1, 0, 0, 0, 1, 0);
    }

    @Test
    void withoutAnInterceptOneCategoryKeepsEveryLevel() {
        Table table = table(4).labels("b", words("p q p q"))
                .labels("a", words("u u v v"))
                .build();

        assertThat(Encoding.learn(table, "y", List.of(), false, options(), Execution.SERIAL)
                        .layout()
                        .columns())
                .containsExactly("b=q", "a=u", "a=v");
    }

    @Test
    void numericCodesAreOrderedBySize() {
        Table table = table(6).numbers("c", 10, 2, 1, 10, 2, 1).build();

        assertThat(learn(table, "categorical", "c").layout().columns()).containsExactly("c=2", "c=10");
    }

    @Property(tries = 30, seed = "1")
    void theEncodingDoesNotDependOnRowOrder(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> cells = new ArrayList<>(List.of(labels(
                120, i -> (random.nextBoolean() ? "level" : "LEVEL") + (int) (12 * Math.pow(random.nextDouble(), 3)))));
        Encoding before = learn(of(String.join(" ", cells))).encoding();
        Collections.shuffle(cells, random);

        assertThat(learn(of(String.join(" ", cells))).encoding()).isEqualTo(before);
    }

    @Test
    void rareLevelsArePooledAndTakeUnseenOnes() {
        Table table = table(100)
                .labels("c", labels(100, i -> i < 90 ? "common" + i % 2 : "rare" + i % 5))
                .build();
        Encoding encoding = learn(table).encoding();

        assertThat(encoding.layout().columns()).containsExactly("c=common1", "c=(other)");
        assertThat(column(encoding.design(of("common0 rare3 new"), Missing.FAIL), "c=(other)"))
                .containsExactly(0, 1, 1);
        assertThat(learn(table, "min-level-rows", "1").layout().width()).isEqualTo(6);
    }

    @Test
    void withoutAPoolAnUnseenLevelTakesTheTrainingShares() {
        Encoding encoding = learn(of("a a b b b b c c")).encoding();

        assertThat(encoding.design(of("new"), Missing.FAIL)
                        .load(Execution.SERIAL)
                        .features(0))
                .containsExactly(0.5, 0.25);
    }

    @Test
    void aLevelSeenOnlyInDroppedRowsGetsNoColumn() {
        Table table = table(6).labels("c", words("a a b b z z"))
                .numbers("x", 1, 2, 3, 4, Double.NaN, Double.NaN)
                .build();

        assertThat(learn(table, "missing", "drop").layout().columns()).containsExactly("c=b", "x");
    }

    @ParameterizedTest
    @CsvSource({
        "red Red RED red. ｒｅｄ red blue blue, 2, count as one level",
        "yes Yes no NO no yes yes no, 2, count as one level",
        "1 1.0 2 2.0 1 2 1 2, 2, count as one level",
        "AA Aa aa AA Aa aa, 3, kept apart",
        "aabb AaBb AABB aabb AaBb AABB, 3, kept apart",
        "m M m M f f, 3, kept apart"
    })
    void spellingsMergeUnlessCaseMayMatter(String cells, int levels, String warning) {
        TableDesign design = learn(of(cells));

        assertThat(design.layout().width()).isEqualTo(levels - 1);
        assertThat(design.census(Execution.SERIAL).rows()).isEqualTo(words(cells).length);
        assertThat(warnings(design)).contains(warning);
    }

    @Test
    void newRowsMaySpellALevelDifferently() {
        Encoding encoding = learn(of("False True False True")).encoding();

        assertThat(column(encoding.design(of("TRUE false true"), Missing.FAIL), "c=True"))
                .containsExactly(1, 0, 1);
    }

    @Test
    void columnsWithoutTwoCommonLevelsAreSetAside() {
        assertThat(warnings(learn(of("a a a a")))).contains("constant");
        assertThat(warnings(learn(of("_ _ _ _")))).contains("empty");
        assertThat(warnings(learn(table(200)
                        .labels("c", labels(200, i -> "pair" + i / 2))
                        .build())))
                .contains("only rare levels");
    }

    @Test
    void tooManyLevelsAreSetAsideOrIfNamedRefused() {
        int rows = 5 * (Encoding.MAX_LEVELS + 1);
        Table many = table(rows).labels("c", labels(rows, i -> "town" + i / 5)).build();
        int more = LabelTally.MAX_LABELS + 1;
        Table unique = table(more).labels("c", labels(more, i -> "key" + i)).build();

        assertThat(warnings(learn(many))).contains("too many levels");
        assertThatThrownBy(() -> learn(many, "features", "c")).hasMessageContaining("1,001 levels");
        assertThat(warnings(learn(unique))).contains("an identifier");
        assertThatThrownBy(() -> learn(unique, "categorical", "c")).hasMessageContaining("100,000 distinct labels");
    }

    @Test
    void longTextsAreForgottenBeforeTheyFillTheHeap() {
        Table essays = table(300)
                .labels("c", labels(300, i -> "word ".repeat(11_000) + i / 3))
                .build();

        assertThat(warnings(learn(essays))).contains("free text");
        assertThatThrownBy(() -> learn(essays, "features", "c")).hasMessageContaining("5,000,000 characters");
    }

    @Test
    void manyLevelsAreEncodedInSlicesThatKeepEveryRowInPlace() {
        int rows = 9000;
        Dataset data = learn(table(rows)
                        .labels("c", labels(rows, i -> Integer.toString(i % 300)))
                        .build())
                .load(Execution.DEFAULTS);

        for (int i = 0; i < rows; i++) {
            assertThat(data.target()[i]).isEqualTo(i).isEqualTo((double) data.sourceRow(i));
            assertThat(data.column(298)[i]).isEqualTo(i % 300 == 299 ? 1 : 0);
        }
    }

    private static Table of(String cells) {
        return table(words(cells).length).labels("c", words(cells)).build();
    }
}
