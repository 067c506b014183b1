package occam.core.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.data.Term;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds absorbed effects to the forced dummies that they stand for. */
class AbsorbTest {
    private static final int FEATURES = 4;
    private static final int ROWS = 90;

    /** Returns the rows with an indicator for each level of these roles, as one term for each. */
    private static Dataset withDummies(Dataset data, List<String> roles) {
        List<Term> terms = new ArrayList<>(data.layout().terms());
        List<double[]> columns = new ArrayList<>();
        IntStream.range(0, FEATURES).forEach(j -> columns.add(data.column(j)));
        for (String role : roles) {
            double[] levels = Arrays.stream(data.role(role)).distinct().toArray();
            terms.add(new Term(
                    "by " + role,
                    Arrays.stream(levels).mapToObj(level -> role + level).toList(),
                    List.of()));
            Arrays.stream(levels)
                    .forEach(level -> columns.add(Cases.array(data.size(), i -> data.role(role)[i] == level ? 1 : 0)));
        }
        columns.add(data.target());
        Cases.ROLES.forEach(role -> columns.add(data.role(role.column())));
        return Dataset.wrap(
                new Layout("y", terms, Cases.ROLES),
                columns.toArray(double[][]::new),
                LongStream.range(0, data.size()).toArray());
    }

    private static void check(Dataset all, FitOptions options, List<String> roles, double accuracy) {
        int rows = all.size() - 1;
        Dataset dummies = withDummies(all, roles);
        Fit absorbed = Cases.fit(Cases.head(all, rows), options.withAbsorb(roles));
        Fit forced = Cases.fit(
                Cases.head(dummies, rows),
                options.withAlways(roles.stream().map(role -> "by " + role).toList()));
        assertThat(absorbed.freedom()).isEqualTo(forced.freedom());
        assertThat(absorbed.noise().parameters().keySet())
                .isEqualTo(forced.noise().parameters().keySet());
        List<ToDoubleFunction<Fit>> figures = List.of(
                Fit::logEvidence,
                Fit::logLikelihood,
                Fit::score,
                Fit::effectiveParameters,
                fit -> fit.noise().precision(),
                fit -> fit.coefficient(0).mean(),
                fit -> fit.coefficient(2).sd());
        for (ToDoubleFunction<Fit> figure : figures) {
            assertThat(figure.applyAsDouble(absorbed))
                    .as("figure %d", figures.indexOf(figure))
                    .isCloseTo(figure.applyAsDouble(forced), withinPercentage(100 * accuracy));
        }
        Distribution forecast = absorbed.predictor().predict(Cases.newRow(all, rows, 0));
        Distribution expected = forced.predictor().predict(Cases.newRow(dummies, rows, 0));
        assertThat(forecast.mean()).isCloseTo(expected.mean(), within(10 * accuracy));
        assertThat(forecast.sd()).isCloseTo(expected.sd(), within(10 * accuracy));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "scalar|",
                "weights:w|",
                "ar1|rho=0.5",
                "panel:cluster,time|rho=0.7",
                "kernel:east,north|range=2,nugget=0.3",
                "variance:east|slope[east]=0.2",
                "clusters:cluster|rho=0.4",
                "weights:w+panel:cluster,time|rho=-0.3"
            })
    void equalsForcedDummiesUnderAKnownShape(String noise, @Nullable String fixed) {
        Dataset data = Cases.draw(ROWS, FEATURES, Noise.Kind.CLUSTERS, 1);
        FitOptions options = FitOptions.DEFAULTS.with("noise", noise).with("fix", fixed == null ? "" : fixed);
        for (WeightPrior prior : List.of(WeightPrior.SCALAR, WeightPrior.ZELLNER)) {
            check(
                    data,
                    options.withWeightPrior(prior),
                    noise.startsWith("clusters") ? List.of("group") : List.of("cluster", "group"),
                    1e-9);
        }
    }

    /** Both searches stop within a tolerance of the same peak. */
    @ParameterizedTest
    @EnumSource(names = "COUNTS", mode = EnumSource.Mode.EXCLUDE)
    void findsTheShapeThatForcedDummiesDo(Noise.Kind kind) {
        Dataset data = Cases.draw(ROWS, FEATURES, kind, 2);
        check(
                data,
                FitOptions.DEFAULTS.withNoise(Cases.noise(kind, ROWS - 1)),
                kind == Noise.Kind.CLUSTERS ? List.of("group") : List.of("group", "cluster"),
                1e-5);
    }

    /** Two sets of clusters share no group, so the design falls apart and loses one more rank. */
    @Test
    void aDisconnectedDesignHasItsTrueRank() {
        Dataset drawn = Cases.draw(ROWS, FEATURES, Noise.Kind.CLUSTERS, 3);
        Dataset data = Cases.with(drawn, FEATURES + 2, i -> i % 2 + (drawn.role("cluster")[i] < 7 ? 0 : 2));
        check(data, FitOptions.DEFAULTS, List.of("cluster", "group"), 1e-9);

        Predictor predictor = Cases.fit(data, FitOptions.DEFAULTS.withAbsorb(List.of("cluster", "group")))
                .predictor();
        DoubleBinaryOperator sd = (group, cluster) -> predictor
                .predict(new NewRow(data.features(0), new double[] {1, group, cluster}, 0))
                .sd();
        assertThat(sd.applyAsDouble(3, 1)).as("levels that no rows link").isGreaterThan(1.2 * sd.applyAsDouble(0, 1));
        assertThat(sd.applyAsDouble(0, Double.NaN)).as("an unseen level").isGreaterThan(1.1 * sd.applyAsDouble(0, 1));
    }

    /** Age is period less cohort, which no two of the three show. */
    @Test
    void threeFactorsMayDependOnEachOtherAsNoTwoDo() {
        Dataset periods = Cases.with(
                Cases.with(Cases.draw(ROWS, FEATURES, Noise.Kind.SCALAR, 4), FEATURES + 2, i -> i % 5),
                FEATURES + 3,
                i -> i % 6);
        Dataset data = Cases.with(periods, FEATURES + 6, i -> i % 5 - i % 6);
        List<String> roles = List.of("group", "cluster", "time");
        assertThat(Cases.fit(data, FitOptions.DEFAULTS.withAbsorb(roles)).freedom())
                .isEqualTo(ROWS - (5 + 6 + 10 - 3));
    }

    /** Thousands of levels that cross at random cannot be factored, and leave a fit with no noise exact all the same. */
    @Test
    void largeCrossedFactorsAreSolvedByIteration() {
        int rows = 40_000;
        Random random = new Random(5);
        double[] worker = Cases.array(rows, i -> i % 5000);
        double[] firm = Cases.array(rows, i -> random.nextInt(4000));
        double[][] x = IntStream.range(0, rows)
                .mapToObj(i -> new double[] {Math.sin(worker[i]) + Math.cos(firm[i]) + random.nextGaussian()})
                .toArray(double[][]::new);
        double[] y = Cases.array(
                rows,
                i -> 2 * x[i][0] + 50 * Math.sin(worker[i]) + 50 * Math.cos(firm[i]) + 1e-3 * random.nextGaussian());
        Layout layout = new Layout("y", Layout.numbered(1).terms(), List.of(Role.label("worker"), Role.label("firm")));
        FitOptions options = FitOptions.DEFAULTS.withAbsorb(List.of("worker", "firm"));
        Dataset data = Dataset.of(layout, x, y, worker, firm);
        Fit fit = Cases.fit(data, options);
        assertThat(fit.coefficient(0).mean()).isCloseTo(2, within(3e-5));
        assertThat(fit.noise().precision()).isCloseTo(1e6, withinPercentage(3));
        assertThat(fit.warnings()).singleElement().asString().contains("off by a constant");
        assertThatThrownBy(() -> Cases.fit(data, options.withNoise(Noise.AR1)))
                .hasMessageContaining("cross too freely");
    }

    @Test
    void clustersOfAForcedOrAbsorbedColumnAreUnidentified() {
        Dataset data = Cases.draw(ROWS, FEATURES, Noise.Kind.CLUSTERS, 6);
        FitOptions options = FitOptions.DEFAULTS.withNoise(Noise.clusters("cluster"));
        for (Fit fit : List.of(
                Cases.fit(data, options.withAbsorb(List.of("cluster"))),
                Cases.fit(withDummies(data, List.of("cluster")), options.withAlways(List.of("by cluster"))))) {
            assertThat(fit.noise().parameters()).isEmpty();
            assertThat(fit.warnings())
                    .anyMatch(warning -> warning.contains("unidentified") && warning.contains("panel:cluster,TIME"));
        }
    }
}
