package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.table.Column;
import occam.core.table.MemoryTable;
import occam.core.table.SparseTable;
import occam.core.table.Table;
import occam.pipeline.model.Model;
import occam.pipeline.validation.Validation;
import occam.selection.SearchReport;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A large sparse table, against the same rows written out in full. Of its words, x1, x2 and x3 matter, and x4 is nearly x1. */
class SparseRowsTest {
    private static final int WORDS = 1500;

    private static SparseTable words(Family family, int rows, int words) {
        Random random = new Random(family.name().length());
        List<SparseTable.Row> cells = Stream.generate(() -> {
                    boolean first = random.nextInt(20) == 0;
                    int[] places = IntStream.concat(
                                    IntStream.of(0, 1, 2, 3, 4)
                                            .filter(j -> j == 0
                                                    || (j == 1
                                                            ? first
                                                            : j == 4
                                                                    ? first != (random.nextInt(300) == 0)
                                                                    : random.nextInt(20) == 0)),
                                    random.ints(12, 5, words + 1).distinct())
                            .toArray();
                    double signal = Arrays.stream(places)
                            .mapToDouble(j -> j == 1 ? 1 : j == 2 ? -1 : j == 3 ? 0.3 : 0)
                            .sum();
                    double[] values = Arrays.stream(places).mapToDouble(j -> 1).toArray();
                    values[0] = family == Family.GAUSSIAN
                            ? signal + random.nextGaussian()
                            : random.nextDouble() * (1 + Math.exp(-2 * signal)) < 1 ? 1 : 0;
                    return new SparseTable.Row(places, values);
                })
                .limit(rows)
                .toList();
        return SparseTable.of(
                IntStream.rangeClosed(0, words)
                        .mapToObj(j -> new Column(j == 0 ? "y" : "x" + j, Column.Type.NUMBER))
                        .toList(),
                cells);
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL"})
    void theShortlistGivesTheProbabilitiesOfAllTheColumns(Family family) {
        SparseTable table = words(family, 2800, WORDS);
        Selection listed = Occam.select(table, "y");
        Selection full = Occam.select(MemoryTable.copyOf(table), "y");

        assertThat(listed.average().layout().width()).isLessThan(150);
        assertThat(listed.decisions()).extracting(Decision::choice).contains("shortlist");
        assertThat(listed.average().search().accuracy()).isNotEqualTo(SearchReport.Accuracy.EXACT);
        assertThat(listed.inclusion().keySet())
                .containsExactlyElementsOf(full.inclusion().keySet());
        double allowed = 0.01
                + 3
                        * Math.hypot(
                                listed.average().search().error(),
                                full.average().search().error());
        full.inclusion()
                .forEach((name, p) ->
                        assertThat(listed.inclusion().get(name)).as(name).isCloseTo(p, within(allowed)));
    }

    @Test
    void itsModelIsSmallAndScoresRowsThatLackItsColumns() {
        Model model = Occam.select(words(Family.GAUSSIAN, 4000, WORDS), "y").model();
        Table row = SparseTable.of(
                List.of(new Column("x2", Column.Type.NUMBER)),
                List.of(new SparseTable.Row(new int[] {0}, new double[] {1})));

        assertThat(model.toJson().length()).isLessThan(100_000);
        assertThat(model.predict(row).get(0).orElseThrow().mean()).isCloseTo(-1, within(0.2));
    }

    @Test
    void optionsMayNameAnyColumnAndEveryLaterStepStaysOnTheList() {
        Problem problem = Problem.of(words(Family.GAUSSIAN, 6000, WORDS), "y").withIgnore("x4");
        Function<Problem, Selection> select =
                each -> Occam.select(each, SelectOptions.DEFAULTS.withAlways(List.of("x900")));
        Selection found = select.apply(problem);

        assertThat(found.selected()).contains("x1", "x2", "x900");
        assertThat(found.inclusion()).doesNotContainKey("x4");
        assertThat(found.standardised(problem)
                        .withInfluence(problem)
                        .influence()
                        .orElseThrow()
                        .removals())
                .containsKey("x2");
        assertThat(Validation.of(problem, 2, select).forecast().error()).isCloseTo(1, within(0.03));
    }

    @ParameterizedTest
    @EnumSource(names = {"GAUSSIAN", "BINOMIAL"})
    void oneFitOfTooManyColumnsHasThoseThatSelectKeeps(Family family) {
        Regression fit =
                Occam.fit(Problem.of(words(family, 4000, 6000), "y").withIgnore("x3", "x4"), FitOptions.DEFAULTS);

        assertThat(fit.model().inputs()).containsExactly("x1", "x2");
        assertThat(fit.warnings().get(0)).contains("the 2 that select keeps");
    }
}
