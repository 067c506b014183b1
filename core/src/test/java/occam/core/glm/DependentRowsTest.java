package occam.core.glm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.core.fit.noise.Hyperparameter;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import org.apache.commons.math3.distribution.PascalDistribution;
import org.apache.commons.math3.util.FastMath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Eliminating the effects, against the plain fit with a column for each and their dense prior precision. */
class DependentRowsTest {
    private static final int FEATURES = 2;
    private static final double RHO = 0.8;

    /** 5,000 rows fill three blocks. Rows are in no order, and times have gaps. Many crossed levels climb by earlier factors. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "BINOMIAL|60|clusters:unit|0.3|6",
                "BINOMIAL|60|clusters:unit|50|6",
                "BINOMIAL|5000|clusters:unit|2|6",
                "POISSON|5000|clusters:unit|0.01|6",
                "MULTINOMIAL|90|clusters:unit|2|6",
                "POISSON|60|clusters:unit+clusters:site|0.5|6",
                "MULTINOMIAL|90|clusters:unit+clusters:site|0.5|6",
                "BINOMIAL|40|ar1|1.5|6",
                "POISSON|40|ar1+lag2|1.5|6",
                "MULTINOMIAL|40|ar1+clusters:site+lag2|1|6",
                "POISSON|40|ar1:time|0.5|6",
                "MULTINOMIAL|40|ar1:time+clusters:site|1|6",
                "POISSON|48|panel:unit,time|0.5|6",
                "MULTINOMIAL|48|panel:unit,time|2|6",
                "MULTINOMIAL|2000|clusters:unit+clusters:site|0.5|200"
            })
    void eliminatingTheEffectsGivesTheFitWithAColumnForEach(
            Family family, int size, String form, double variance, int most) {
        Random random = new Random(size);
        Noise noise = Noise.parse(form);
        double[] unit = random.ints(size, 0, most).asDoubleStream().toArray();
        double[] site = random.ints(size, 0, most - 2).asDoubleStream().toArray();
        List<Integer> times = IntStream.range(0, size + 5).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(times, random);
        double[] time = IntStream.range(0, size)
                .mapToDouble(i -> form.contains("time") ? times.get(i) : i)
                .toArray();
        double[][] x = Dense.tabulate(size, FEATURES, (i, j) -> j == 0 ? random.nextGaussian() : unit[i] % 3);
        double[] y = IntStream.range(0, size)
                .mapToDouble(i -> x[i][0] + Math.sin(3 * unit[i]) + random.nextGaussian())
                .map(link -> target(family, link))
                .toArray();
        Response response = responseOf(family);
        int outputs = response.outputs();

        int units = form.contains("unit") ? most : 0;
        int levels = units + (form.contains("site") ? most - 2 : 0);
        boolean serial = !noise.isOnly(Noise.Kind.CLUSTERS);
        int effects = levels + (serial ? size : 0);
        double[][] wide = Dense.tabulate(size, FEATURES + effects, (i, j) -> {
            int e = j - FEATURES;
            return e < 0
                    ? x[i][j]
                    : (e < units ? unit[i] == e : e < levels ? site[i] == e - units : i == e - levels) ? 1 : 0;
        });
        boolean second = form.contains("lag2");
        double partial = second ? -0.6 : 0;
        double[] correlations = new double[size + 5];
        Arrays.setAll(
                correlations,
                h -> h < 2
                        ? Math.pow(RHO, h)
                        : RHO * (1 - partial) * correlations[h - 1] + partial * correlations[h - 2]);
        Cholesky covariance = Dense.factor(
                effects,
                (a, b) -> variance
                        * (a < levels || b < levels
                                ? (a == b ? 1 : 0)
                                : form.startsWith("panel") && unit[a - levels] != unit[b - levels]
                                        ? 0
                                        : correlations[(int) Math.abs(time[a - levels] - time[b - levels])]));
        Peak plain = fit(
                new Glm(new HeldRows(Dataset.of(wide, y), response, null, Execution.SERIAL), response),
                covariance.inverse(),
                Newton.EXACT);
        double logPrior =
                -(outputs * covariance.logDeterminant() + (outputs == 1 ? 0 : effects * Math.log(outputs + 1))) / 2;

        Dataset rows = Dataset.of(x, y)
                .withRole(Role.number("unit"), unit)
                .withRole(Role.number("site"), site)
                .withRole(Role.number("time"), time);
        DependentRows dependent = new DependentRows(
                new HeldRows(rows, response, null, Execution.SERIAL),
                noise.over(rows).inLinks(outputs).orElseThrow());
        assertThat(dependent.effects.isSlow()).isEqualTo(most > 100);
        double[] theta = dependent.hyperparameters().stream()
                .map(Hyperparameter::name)
                .mapToDouble(name ->
                        name.contains("sd") ? Math.log(variance) : FastMath.atanh(name.contains("rho") ? RHO : partial))
                .toArray();
        Glm glm = new Glm(dependent.with(theta, plain.point()), response);
        Peak fast = fit(glm, new double[0][], Newton.EXACT);
        assertThat(fit(glm, new double[0][], 0.02).logVolume()).isCloseTo(fast.logVolume(), within(0.02));

        assertThat(fast.logVolume()).isCloseTo(plain.logVolume() + logPrior, within(1e-5));
        for (int i = outputs; i < (1 + FEATURES) * outputs; i++) {
            assertThat(fast.weights()[i]).isCloseTo(plain.weights()[i], within(1e-6));
            assertThat(fast.covariance()[i][i]).isCloseTo(plain.covariance()[i][i], within(1e-6));
        }
    }

    /** Thousands of effects that all stop a little short could add up to a large error in log |S|. */
    @ParameterizedTest
    @CsvSource({"BINOMIAL, ar1", "POISSON, ar1+clusters:unit", "MULTINOMIAL, ar1", "BINOMIAL, clusters:unit"})
    void aRoughFitIsAsCloseAsItWasAskedToBe(Family family, String form) {
        Glm glm = new Glm(drawn(family, form), responseOf(family));
        double exact = fit(glm, new double[0][], Newton.EXACT).logVolume();
        for (double accuracy : new double[] {0.3, 0.03, 0.001}) {
            assertThat(fit(glm, new double[0][], accuracy).logVolume()).isCloseTo(exact, within(accuracy));
        }
    }

    @Test
    void aFurtherFormIsTunedWithTheEarlierOnesHeldAndThenWithThemFree() {
        Response response = responseOf(Family.POISSON);
        DependentRows both = drawn(Family.POISSON, "ar1+clusters:unit");
        DependentRows series = drawn(Family.POISSON, "ar1");
        Glm glm = new Glm(series, response);
        double[][] flat = new double[1][1];
        Tuning held = Tuning.of(glm, both, series.hyperparameters(), glm.base(), flat, 0.03, () -> false);
        Tuning free = Tuning.of(glm, held.rows(), List.of(), glm.base(), flat, 0.03, () -> false);
        assertThat(held.rows().parameters()).containsAllEntriesOf(series.parameters());
        assertThat(free.rows().parameters().get("rho"))
                .isNotEqualTo(series.parameters().get("rho"));
        assertThat(free.gain()).isGreaterThan(held.gain());
    }

    /** With one slope, the dispersion is φ e^(slope × z) over the mean of that. */
    @Test
    void anUnevenDispersionGivesEachRowItsOwnDensity() {
        Random random = new Random(1);
        double[] z = Dense.tabulate(2500, i -> i % 2 == 0 ? -1 : 1);
        double[] y = random.ints(z.length, 0, 50).asDoubleStream().toArray();
        Dataset rows =
                Dataset.of(Dense.tabulate(z.length, 1, (i, j) -> z[i]), y).withRole(Role.number("z"), z);
        Response response = new Response(Family.COUNT, List.of(), List.of());
        HeldRows even = new HeldRows(rows, response, null, Execution.SERIAL);
        Point near = new Glm(even, response).base().point();
        Observations uneven = even.under(Noise.variance("z").over(rows), 1).with(new double[] {Math.log(2)}, near);

        Glm glm = new Glm(uneven, response, 1 / 3.2);
        double mean = Math.exp(glm.base().weights()[0]);

        // The spreads are 0.4 and 1.6, so 1/φ is 8 and 2.
        double expected = IntStream.range(0, y.length)
                .mapToDouble(i -> {
                    int size = z[i] < 0 ? 8 : 2;
                    return new PascalDistribution(null, size, size / (size + mean)).logProbability((int) y[i]);
                })
                .sum();
        assertThat(glm.base().logLikelihood() + glm.constant()).isCloseTo(expected, within(1e-7));
    }

    private static Response responseOf(Family family) {
        return new Response(
                family,
                List.of("a", "b", "c").subList(0, family == Family.POISSON ? 0 : family == Family.BINOMIAL ? 2 : 3),
                List.of());
    }

    private static DependentRows drawn(Family family, String form) {
        int size = 4000;
        Random random = new Random(1);
        double[] unit = random.ints(size, 0, size / 4).asDoubleStream().toArray();
        double[][] x = Dense.tabulate(size, FEATURES, (i, j) -> random.nextGaussian());
        Dataset rows = Dataset.of(
                        x,
                        Dense.tabulate(
                                size,
                                i -> target(
                                        family,
                                        x[i][0]
                                                + Math.sin(3 * unit[i])
                                                + Math.sin(i / 9.0)
                                                + random.nextGaussian()
                                                - 1)))
                .withRole(Role.number("unit"), unit);
        Response response = responseOf(family);
        return new DependentRows(
                new HeldRows(rows, response, null, Execution.SERIAL),
                Noise.parse(form).over(rows).inLinks(response.outputs()).orElseThrow());
    }

    private static double target(Family family, double link) {
        return family == Family.POISSON
                ? Math.floor(Math.exp(link))
                : (link > 0 ? 1 : 0) + (family == Family.MULTINOMIAL && link > 1 ? 1 : 0);
    }

    /** The intercept is flat, the features have a unit precision, and any further columns have the given one. */
    private static Peak fit(Glm glm, double[][] ofEffects, double accuracy) {
        int width = glm.intercept();
        int outputs = glm.outputs();
        int[] columns =
                IntStream.concat(IntStream.of(width), IntStream.range(0, width)).toArray();
        double[][] precision = Dense.tabulate(columns.length * outputs, columns.length * outputs, (i, j) -> {
            int a = i / outputs - 1 - FEATURES;
            int b = j / outputs - 1 - FEATURES;
            return a >= 0 && b >= 0
                    ? ofEffects[a][b] * Dense.acrossOutputs(i, j, outputs)
                    : i == j && i >= outputs ? 1 : 0;
        });
        return glm.climb(columns, precision, glm.carried(glm.base(), columns), (near, left) -> accuracy);
    }
}
