package occam.core.encoding;

import static java.lang.Double.NaN;
import static occam.core.encoding.Encodings.column;
import static occam.core.encoding.Encodings.learn;
import static occam.core.encoding.Encodings.table;
import static occam.core.encoding.Encodings.warnings;
import static occam.core.encoding.Encodings.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.table.MemoryTable;
import occam.core.table.RowTable;
import occam.core.table.Table;
import org.junit.jupiter.api.Test;

class MissingTest {
    private static final Table GAPS = MemoryTable.builder()
            .numbers("x", 1, NaN, 3, 8, 100, 3, 3)
            .labels("c", words("a a _ b b a b"))
            .numbers("y", 0, 1, 2, 3, NaN, 5, 6)
            .build();

    @Test
    void incompleteRowsAreDroppedAndCounted() {
        TableDesign design = learn(GAPS, "missing", "drop");
        Dataset data = design.load(Execution.SERIAL);

        assertThat(data.target()).containsExactly(0, 3, 5, 6);
        assertThat(data.sourceRow(1)).isEqualTo(3);
        assertThat(warnings(design)).contains("Dropped 3 of 7 rows", "\"x\" (1)", "\"c\" (1)", "\"y\" (1)");
    }

    @Test
    void withTooFewRowsForARegressionImputingFillsInTheMeanAndFlagsIt() {
        TableDesign design = learn(GAPS, "missing", "impute", "min-level-rows", "1");
        assertThat(design.layout().terms().get(0).columns()).containsExactly("x", "x (missing)");
        assertThat(column(design, "x")).containsExactly(1, 3.6, 3, 8, 3, 3);
        assertThat(column(design, "x (missing)")).containsExactly(0, 1, 0, 0, 0, 0);
        assertThat(column(design, "c=b")).containsExactly(0, 0, 0.4, 1, 0, 1);
        assertThat(column(design, "c (missing)")).containsExactly(0, 0, 1, 0, 0, 0);
        assertThat(warnings(design)).contains("Dropped 1 of 7 rows for missing cells in \"y\" (1).", "Filled in");
    }

    @Test
    void aColumnThatWasCompleteHasNoFlagButIsStillImputedLater() {
        Encoding encoding =
                learn(table(2).numbers("x", 1, 3).build(), "missing", "impute").encoding();

        assertThat(encoding.design(table(1).numbers("x", NaN).build(), Missing.IMPUTE)
                        .load(Execution.SERIAL)
                        .features(0))
                .containsExactly(2);
    }

    @Test
    void failingNamesTheFirstGap() {
        assertThatThrownBy(() -> learn(GAPS, "missing", "fail")).hasMessageContaining("\"x\", data row 2");
        assertThatThrownBy(() -> warnings(learn(GAPS, "missing", "fail", "ignore", "x,c")))
                .hasMessageContaining("\"y\", data row 5");
    }

    @Test
    void losingMoreThanHalfStopsAndNamesTheWayOut() {
        Table half = table(4).numbers("x", 1, 2, NaN, NaN).build();
        Table more = table(5).numbers("x", 1, 2, NaN, NaN, NaN)
                .numbers("z", 1, 2, 3, 4, NaN)
                .build();

        assertThat(learn(half, "missing", "drop").census(Execution.SERIAL).rows())
                .isEqualTo(2);
        assertThatThrownBy(() -> learn(more, "missing", "drop").load(Execution.SERIAL))
                .hasMessageContainingAll("3 of 5", "\"x\" (3), \"z\" (1)", "withMissing impute");
    }

    @Test
    void aTableWithoutUsableRowsIsRefused() {
        Table noTarget =
                MemoryTable.builder().numbers("x", 1, 2).numbers("y", NaN, NaN).build();

        assertThatThrownBy(() -> learn(noTarget, "missing", "impute")).hasMessageContaining("No row can be used");
        assertThatThrownBy(() -> warnings(learn(table(0).build()))).hasMessageContaining("no data rows");
    }

    @Test
    void theHashFollowsTheValuesAndNotTheBatches() {
        Random random = new Random(1);
        List<String> names = List.of("x", "y");
        double[][] rows = new double[9000][];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = random.doubles(2).toArray();
        }
        String hash = hash(MemoryTable.of(names, rows));

        assertThat(hash(new RowTable(names, List.of(rows)))).isEqualTo(hash).hasSize(16);
        rows[8500][1] = Math.nextUp(rows[8500][1]);
        assertThat(hash(MemoryTable.of(names, rows))).isNotEqualTo(hash);
        assertThat(hash(MemoryTable.of(names, new double[][] {{1, 2}, {3, 4}})))
                .isNotEqualTo(hash(MemoryTable.of(names, new double[][] {{3, 4}, {1, 2}})))
                .isNotEqualTo(hash(MemoryTable.of(names, new double[][] {{2, 1}, {4, 3}})));
    }

    private static String hash(Table table) {
        return learn(table).census(Execution.DEFAULTS).dataHash();
    }
}
