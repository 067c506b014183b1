package occam.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import java.util.function.Function;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.pipeline.model.Model;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FieldTest {
    private final Flawed table = new Flawed(Family.GAUSSIAN, 400, 1).mapped();

    @Test
    void theUnitsOfTheCoordinatesChangeNothing() {
        FitOptions options = FitOptions.DEFAULTS.with("noise", "field:lat,lon");
        double degrees = Occam.fit(table.problem().withFeatures("x1"), options)
                .coefficient("x1")
                .sd();
        table.set("lat", i -> 4e6 + 1e5 * table.at("lat", i));

        assertThat(Occam.fit(table.problem().withFeatures("x1"), options)
                        .coefficient("x1")
                        .sd())
                .isCloseTo(degrees, within(1e-6));
    }

    @Test
    void aSavedModelForecastsTheFieldAtANewPlace() {
        table.observe(i -> 4 * Math.sin(6 * table.at("lat", i)));
        Model model = Model.fromJson(
                Occam.fit(table.problem().withFeatures("x1"), FitOptions.DEFAULTS.withNoise(Noise.field("lat", "lon")))
                        .model()
                        .toJson());

        assertThat(model.mean(Map.of("x1", 0.0, "lat", 0.26, "lon", 0.5))).isCloseTo(4, within(1.0));
        assertThat(model.mean(Map.of("x1", 0.0, "lat", 0.79, "lon", 0.5))).isCloseTo(-4, within(1.0));
        assertThat(model.predict(Map.of("x1", 0.0)).sd())
                .isGreaterThan(1.3
                        * model.predict(Map.of("x1", 0.0, "lat", 0.5, "lon", 0.5))
                                .sd());
    }

    @Test
    void coordinatesOfAnyNameGiveTheSameField() {
        Selection named = table.select();
        Selection unnamed = table.renamed("lat", "u").renamed("lon", "v").select();

        assertThat(unnamed.dependence()).isEqualTo(Noise.field("u", "v"));
        assertThat(unnamed.selected()).isEqualTo(named.selected());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void aProductOfTwoNumbersMakesThemNoMap(int seed) {
        Flawed plain = new Flawed(Family.BINOMIAL, 600, seed);
        plain.set("x3", i -> plain.at("x1", i) * plain.at("x2", i))
                .observe(i -> 0.5 * (plain.at("x1", i) + plain.at("x2", i) + plain.at("x3", i)));

        assertThat(plain.select().selected()).containsExactlyInAnyOrder("x1", "x2", "x3");
    }

    /** A surface that no pair fits leaves residuals like a field's, but no feature changes over the two as over a map. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void twoCorrelatedNumbersWithARoughSurfaceAreNoMap(int seed) {
        Flawed plain = new Flawed(Family.GAUSSIAN, 1500, seed);
        plain.set("x2", i -> 0.7 * (plain.at("x1", i) + plain.at("x2", i)))
                .observe(i -> 0.5 * (plain.at("x1", i) + plain.at("x2", i))
                        + Math.sin(2 * plain.at("x1", i) * plain.at("x2", i)));

        assertThat(plain.select().selected()).contains("x1", "x2");
    }

    @Test
    void aConstantCoordinateIsRefused() {
        assertThatThrownBy(() -> Occam.select(
                        table.set("lon", i -> 1).problem(), SelectOptions.DEFAULTS.with("noise", "field:lat,lon")))
                .hasMessageContaining("\"lon\" is constant");
    }

    @Test
    void aColumnCalledFieldHasAVarianceOfItsOwn() {
        Flawed table = new Flawed(Family.GAUSSIAN, 400, 1)
                .mapped()
                .label("field", i -> "f" + i % 20)
                .label("plot", i -> "f" + i % 20);
        Function<String, Double> evidence = name -> Occam.fit(
                        table.problem().withFeatures("x1"),
                        FitOptions.DEFAULTS.withNoise(Noise.clusters(name).and(Noise.field("lat", "lon"))))
                .fit()
                .logEvidence();

        assertThat(evidence.apply("field")).isCloseTo(evidence.apply("plot"), within(1e-9));
    }
}
