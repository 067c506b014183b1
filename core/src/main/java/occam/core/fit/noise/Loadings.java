package occam.core.fit.noise;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/**
 * What multiplies each factor's effect, of variance 1, in a row. With z a number's score, a level's intercept a and slope b are
 * (sd_a + ρ sd_b z) v₀ + sd_b √(1 − ρ²) z v₁, so that correlated effects go through the solver of independent ones.
 */
final class Loadings {
    /** The points to try for atanh ρ. */
    static final double[] GRID = {-6, -1, 0, 1, 6};

    private final EffectLevels factors;
    private final double[] sds;

    /** By factor, and by the factor whose number it multiplies. */
    private final double[][] tilts;

    /**
     * Takes the sd of an absorbed level and of each of {@link EffectLevels#varying}, a slope's being for one sd of its number. θ ends with
     * atanh ρ for each of {@link EffectLevels#correlated}.
     */
    Loadings(EffectLevels factors, double absorbed, double[] own, double[] theta) {
        this.factors = factors;
        List<EffectLevels.Factor> varying = factors.varying();
        this.sds = factors.all.stream()
                .mapToDouble(factor ->
                        factor.absorbed() ? absorbed : own[factor.placeOfVariance(varying)] * Math.sqrt(factor.share()))
                .toArray();
        double[] leanings = Arrays.copyOfRange(theta, theta.length - factors.correlated.size(), theta.length);

        this.tilts = Dense.tabulate(
                sds.length, sds.length, (f, s) -> f == s && factors.all.get(f).slope() != null ? sds[f] : 0);
        for (int c = 0; c < leanings.length; c++) {
            int[] pair = factors.correlated.get(c);
            tilts[pair[0]][pair[1]] = Math.tanh(leanings[c]) * sds[pair[1]];
            tilts[pair[1]][pair[1]] /= Math.cosh(leanings[c]);
        }
    }

    /** Returns a factor's loading where every number is at its mean. */
    double level(int factor) {
        return factors.all.get(factor).slope() == null ? sds[factor] : 0;
    }

    /** Returns the loadings by factor and row, given one over the sd of each row's own noise, which is the nugget if there is one. */
    double[][] byRow(double[] roots) {
        double[][] loadings = new double[sds.length][];
        for (int f = 0; f < sds.length; f++) {
            EffectLevels.Factor factor = factors.all.get(f);
            loadings[f] = Dense.scale(
                    factor.isNugget()
                            ? Dense.tabulate(roots.length, i -> 1 / roots[i])
                            : factor.piece() == null
                                    ? Dense.ones(factors.rows)
                                    : factor.heights().toArray(),
                    level(f));
        }
        for (int s = 0; s < sds.length; s++) {
            EffectLevels.Slope slope = factors.all.get(s).slope();
            for (int f = 0; slope != null && f < sds.length; f++) {
                Dense.addScaled(loadings[f], tilts[f][s], slope.scores(), factors.rows);
            }
        }
        return loadings;
    }

    /** Returns what a factor's loading gains with each number, and how much that is in some rows. */
    List<JointLaw.Tilt> tilts(int factor, int[] rows) {
        return IntStream.range(0, sds.length)
                .filter(s -> tilts[factor][s] != 0)
                .mapToObj(s -> {
                    EffectLevels.Slope slope =
                            Objects.requireNonNull(factors.all.get(s).slope());
                    return new JointLaw.Tilt(
                            slope.role(),
                            slope.mean(),
                            tilts[factor][s] / slope.sd(),
                            Vector.tabulate(rows.length, a -> tilts[factor][s] * slope.scores()[rows[a]]));
                })
                .toList();
    }

    /** Returns the random effects' variance in an average row. */
    double variance() {
        return IntStream.range(0, sds.length)
                .filter(f -> !factors.all.get(f).absorbed())
                .mapToDouble(f -> sds[f] * sds[f])
                .sum();
    }

    /** Returns the random effects' sds times a scale, and their correlations. As is usual, an intercept is that where the numbers are 0. */
    Map<String, Double> describe(double scale) {
        double[][] atZero = Dense.tabulate(sds.length, sds.length, (f, v) -> f == v ? level(f) : 0);
        for (int[] pair : factors.correlated) {
            EffectLevels.Slope slope =
                    Objects.requireNonNull(factors.all.get(pair[1]).slope());
            for (int v : pair) {
                atZero[pair[0]][v] -= tilts[v][pair[1]] * slope.mean() / slope.sd();
            }
        }
        Map<String, Double> described = new LinkedHashMap<>();
        for (int f = 0; f < sds.length; f++) {
            EffectLevels.Factor factor = factors.all.get(f);
            EffectLevels.Slope slope = factor.slope();
            if (!factor.absorbed()) {
                described.put(
                        "sd[" + factor.name() + "]",
                        scale * (slope == null ? length(atZero[f]) / Math.sqrt(factor.share()) : sds[f] / slope.sd()));
            }
        }
        for (int[] pair : factors.correlated) {
            double together = Arrays.stream(pair)
                    .mapToDouble(v -> atZero[pair[0]][v] * tilts[v][pair[1]])
                    .sum();
            described.put(
                    "correlation[" + factors.all.get(pair[1]).name() + "]",
                    together == 0 ? 0 : together / length(atZero[pair[0]]) / sds[pair[1]]);
        }
        return described;
    }

    private static double length(double[] values) {
        return Math.sqrt(Dense.squares(values));
    }
}
