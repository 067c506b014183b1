package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import occam.core.family.ClassForecast;
import occam.core.fit.FitOptions;
import occam.core.linalg.Vector;
import occam.core.table.MemoryTable;
import occam.pipeline.model.Model;
import org.junit.jupiter.api.Test;

class ClassForecastTest {
    @Test
    void twoLabelsHaveTheMomentsOfACoinButNoInterval() {
        ClassForecast coin = new ClassForecast(List.of("no", "yes"), Vector.of(0.25, 0.75));

        assertThat(coin.mean()).isEqualTo(0.75);
        assertThat(coin.variance()).isEqualTo(3 / 16.0);
        assertThatThrownBy(() -> coin.interval(0.95)).hasMessageContaining("IntervalOf.MEAN");
    }

    @Test
    void moreLabelsHaveNoMeanButAreStillForecastDespiteAGap() {
        MemoryTable table = MemoryTable.builder()
                .numbers(
                        "x",
                        IntStream.range(0, 60)
                                .mapToDouble(i -> i % 3 + i % 7 / 4.0)
                                .toArray())
                .labels(
                        "y",
                        IntStream.range(0, 60)
                                .mapToObj(i -> "abc".substring(i % 3, i % 3 + 1))
                                .toArray(String[]::new))
                .build();
        Model model = Occam.fit(Problem.of(table, "y"), FitOptions.DEFAULTS).model();

        assertThatThrownBy(() -> model.mean(Map.of("x", 1))).hasMessageContainingAll("no mean", "probability(label)");
        assertThat(model.predict(Map.of("x", 1)).variance()).isNaN();
        // The mean of x is that of the middle class.
        assertThat(((ClassForecast) model.predict(new double[] {Double.NaN})).label())
                .isEqualTo("b");
    }
}
