package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import occam.core.Execution;
import occam.core.fit.FitOptions;
import occam.core.stats.Statistics;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.pipeline.model.Homes;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;

class TotalsTest {
    private static final MemoryTable ALL = Homes.table(200, 1);
    private static final Map<String, ?> HOME = Map.of("area", 80, "district", "south", "garden", true, "floor", 2);

    @Property(tries = 15, seed = "1")
    void batchesGiveTheResultOfOneTable(
            @ForAll @IntRange(min = 60, max = 200) int first, @ForAll @IntRange(max = 140) int more) {
        int second = Math.min(200, first + more);
        Totals start = Totals.of(Problem.of(rows(0, first), "price"));
        Totals merged = start.add(rows(first, second)).merge(start.emptied().add(rows(second, 200)));
        Selection whole = Occam.select(ALL, "price");

        Selection updated = merged.select(SelectOptions.DEFAULTS);

        assertThat(start.rows()).isEqualTo(first);
        assertThat(updated.rows()).isEqualTo(200);
        assertThat(updated.columns()).isEqualTo(whole.columns());
        assertThat(updated.warnings())
                .containsAll(whole.warnings())
                .hasSize(whole.warnings().size() + 1)
                .last()
                .asString()
                .startsWith("Sums cannot be checked");
        // Only the order of the sums differs; the fit's search stops within about 1e-8 nats.
        assertThat(updated.inclusion().get("floor")).isCloseTo(whole.inclusion().get("floor"), within(1e-10));
        assertThat(Model.fromJson(updated.model().toJson()).predict(HOME).mean())
                .isCloseTo(whole.model().predict(HOME).mean(), within(1e-9));
        assertThat(merged.fit(FitOptions.DEFAULTS).logEvidence())
                .isCloseTo(Occam.fit(ALL, "price").logEvidence(), within(1e-7));
    }

    @Test
    void totalsKeptBetweenJobsGoOnAsIfTheyHadStayedInMemory() throws Exception {
        Totals first = Totals.of(Problem.of(rows(0, 120), "price"))
                .add(one(Double.NaN, "north"))
                .add(one(70, "docks"));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(first);
        }
        Totals kept = (Totals) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        Totals elsewhere = first.emptied().add(rows(160, 200));

        Regression later = kept.add(rows(120, 160)).merge(elsewhere).fit(FitOptions.DEFAULTS);
        Regression stayed = first.add(rows(120, 160)).merge(elsewhere).fit(FitOptions.DEFAULTS);

        assertThat(later.model().predictor()).isEqualTo(stayed.model().predictor());
        assertThat(later.model().encoding()).isEqualTo(stayed.model().encoding());
        assertThat(later.model().provenance().dataHash())
                .isEqualTo(stayed.model().provenance().dataHash());
        assertThat(later.warnings()).isEqualTo(stayed.warnings());
        assertThat(later.columns()).isEqualTo(stayed.columns());
    }

    @Test
    void gapsAndUnseenLevelsAddUpOverBatchesOfAnySize() {
        Totals totals = Totals.of(Problem.of(ALL, "price"));
        for (int day = 0; day < 3; day++) {
            totals = totals.add(one(Double.NaN, "north")).add(one(70, "docks"));
        }

        Regression fitted = totals.fit(FitOptions.DEFAULTS);

        assertThat(fitted.summary().droppedRows()).isEqualTo(3);
        assertThat(fitted.columns().get(1).missing()).isEqualTo(3);
        assertThat(String.join("\n", fitted.warnings()))
                .contains("Dropped 3 of 206 rows", "unseen in training in 3 of 203 rows");
        assertThat(fitted.model().provenance().dataHash())
                .isNotEqualTo(Occam.fit(ALL, "price").model().provenance().dataHash());
    }

    @Test
    void whatTotalsCannotAnswerIsRefused() {
        Totals totals = Totals.of(Problem.of(rows(0, 100), "price"));

        assertThatThrownBy(() -> totals.merge(Totals.of(Problem.of(rows(100, 200), "price"))))
                .hasMessageContaining("emptied()");
        assertThatThrownBy(() ->
                        totals.add(MemoryTable.builder().numbers("area", 1).build()))
                .hasMessageContaining("needs \"district\"");
        assertThatThrownBy(() -> totals.fit(FitOptions.DEFAULTS.with("noise", "ar1")))
                .hasMessageContaining("scalar noise only");
        assertThatThrownBy(() -> totals.select(SelectOptions.DEFAULTS.with("no-intercept", "true")))
                .hasMessageContaining("Totals.of(problem, false)");
        assertThatThrownBy(() -> totals.emptied().add(one(Double.NaN, "north")).select(SelectOptions.DEFAULTS))
                .hasMessageContaining("withMissing impute");
    }

    @Test
    void bareStatisticsGiveAModelOfEncodedColumnsThatKeepsACategoryWhole() {
        Statistics bare = Totals.of(Problem.of(ALL, "price")).statistics();

        Model model =
                Occam.select(bare, SelectOptions.DEFAULTS, Execution.SERIAL).model();

        assertThat(model.selected()).containsExactly("area", "district=north", "district=south", "garden=TRUE");
        assertThat(model.keep(Keep.ALL.withTop(2)).selected()).containsExactly("area", "garden=TRUE");
        assertThat(model.predict(new double[] {80, 0, 1, 1, 2}).mean())
                .isCloseTo(Occam.select(ALL, "price").model().predict(HOME).mean(), within(1e-9));
    }

    private static Table rows(int from, int to) {
        return ALL.rows(IntStream.range(from, to).toArray());
    }

    private static Table one(double area, String district) {
        return MemoryTable.builder()
                .numbers("Price", 250)
                .numbers("Floor", 1)
                .labels("Garden", "false")
                .labels("District", district)
                .numbers("Area", area)
                .build();
    }
}
