package occam.core.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.linalg.Dense;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * With its one feature forced in, the evidence is the restricted likelihood of a mixed model. The expected values are from
 * R's nlme 3.1-162 (Pinheiro and Bates) and lme4 1.1-31 (Bates, Mächler, Bolker and Walker), on the same rows.
 */
class MixedModelTest {
    private static final List<Role> ROLES = List.of(
            Role.label("unit"), Role.number("time"), Role.label("period"), Role.label("region"), Role.number("w"));
    private long state = 1;

    /** Three uniforms from the minimal standard generator, which R repeats exactly. */
    private double next() {
        double sum = 0;
        for (int k = 0; k < 3; k++) {
            state = state * 16807 % 2147483647;
            sum += (double) state / 2147483647;
        }
        return 2 * sum - 3;
    }

    /** Twelve units in four regions at ten times, with a fifth of the rows missing and the rest shuffled. */
    private Dataset panel() {
        double[] units = Cases.array(12, u -> next());
        double[] times = Cases.array(10, t -> next());
        List<double[]> rows = new ArrayList<>();
        for (int u = 0; u < units.length; u++) {
            double e = next();
            int region = u / 3;
            for (int t = 0; t < times.length; t++) {
                e = 0.6 * e + 0.8 * next();
                double x = next() + 0.5 * units[u];
                if ((u * 7 + t * 3) % 5 != 0) {
                    rows.add(new double[] {
                        x,
                        1 + 0.5 * x + units[u] + 0.7 * times[t] + 1.5 * times[region] + e,
                        u,
                        t,
                        t,
                        region,
                        1 + (u + t) % 4
                    });
                }
            }
        }
        Collections.shuffle(rows, new Random(1));
        return Dataset.wrap(
                new Layout("y", Layout.numbered(1).terms(), ROLES),
                Dense.transpose(rows.toArray(double[][]::new), 2 + ROLES.size()),
                LongStream.range(0, rows.size()).toArray());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                // lme(y ~ x, random = ~1 | unit, correlation = corAR1(form = ~time | unit))
                "panel:unit,time||-153.207867246|0.476175613828|0.106913978977|0.368478798359|rho=0.659676769142,share[unit]=0.26822320782",
                // gls(y ~ x + factor(unit) + factor(time), correlation = corAR1(form = ~time | unit))
                "panel:unit,time|unit,time|-116.834872542|0.488750506913|0.0958734527092|0.641197066205|rho=0.706557548886",
                // lmer(y ~ x + (1 | unit) + (1 | time))
                "clusters:unit+clusters:period||-159.759594627|0.487168248382|0.124930498749|0.348799713935|share[unit]=0.516750480311,share[period]=0.121052020667",
                // lmer(y ~ x + (1 | unit) + (1 | region))
                "clusters:region+clusters:unit||-164.812357471|0.436083802965|0.134565458584|0.353509247361|share[unit]=0.388962336114,share[region]=0.12375892218",
                // lmer(y ~ x + (1 | unit), weights = w / mean(w))
                "weights:w+clusters:unit||-175.167094374|0.43645566734|0.149292511043|0.312840619033|rho=0.533516773359"
            })
    void matchesThePeer(
            String noise,
            @Nullable String absorb,
            double logLikelihood,
            double slope,
            double sd,
            double precision,
            String shape) {
        Fit fit = Cases.fit(
                panel(),
                FitOptions.DEFAULTS
                        .with("noise", noise)
                        .with("absorb", absorb == null ? "" : absorb)
                        .withAlways(List.of("x1")));
        assertThat(fit.logEvidence()).isCloseTo(logLikelihood, within(1e-7));
        assertThat(fit.coefficient(0).mean()).isCloseTo(slope, within(1e-5));
        assertThat(fit.coefficient(0).sd()).isCloseTo(sd, within(1e-5));
        assertThat(fit.noise().precision()).isCloseTo(precision, within(1e-4));
        Map<String, Double> expected = Values.parse("shape", shape).named();
        assertThat(fit.noise().parameters()).containsOnlyKeys(expected.keySet());
        expected.forEach(
                (name, value) -> assertThat(fit.noise().parameters().get(name)).isCloseTo(value, within(1e-4)));
    }

    @Test
    void aUnitHasOneRowAtATime() {
        assertThatThrownBy(() -> Cases.fit(panel(), FitOptions.DEFAULTS.withNoise(Noise.panel("region", "time"))))
                .hasMessageContaining("have the same \"region\" and \"time\"");
    }

    @Test
    void formsAreJoinedByPlusOrByRepeating() {
        Noise both = Noise.weights("a+b").and(Noise.panel("unit", "time"));
        assertThat(Noise.parse(both.toString())).isEqualTo(both);
        assertThat(FitOptions.DEFAULTS
                        .with("noise", List.of("weights:a+b", "scalar", "panel:unit,time"))
                        .noise())
                .isEqualTo(both);
        assertThatThrownBy(() -> both.and(Noise.AR1)).hasMessageContaining("do not combine");
    }
}
