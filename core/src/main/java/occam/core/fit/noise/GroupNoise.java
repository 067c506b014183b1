package occam.core.fit.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import occam.core.Require;
import occam.core.Saved;
import occam.core.Words;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseForecast;
import occam.core.predict.NoiseLaw;

/** One precision for each group. β is that of the largest group, and θ holds the log of each group's ratio to it. */
public final class GroupNoise extends DiagonalNoise {

    /** A smaller group can be fitted almost exactly by chance, and would then outweigh all the others. */
    private static final int LEAST_ROWS = 3;

    private final RoleLevels groups;
    private final int largest;
    private final double[] fixedRatios;
    private final int weights;

    public GroupNoise(NoiseSetting setting) {
        super(setting.data());
        weights = setting.weights();
        groups = new RoleLevels(data, setting.columns().get(0));
        largest = IntStream.range(0, groups.count())
                .reduce((a, b) -> groups.sizes[b] > groups.sizes[a] ? b : a)
                .orElse(0);
        List<String> names = IntStream.range(0, groups.count())
                .mapToObj(g -> "ratio[" + groups.name(g) + "]")
                .toList();
        fixedRatios = setting.fixed("ratio", names);
        for (int g = 0; g < fixedRatios.length; g++) {
            if (!Double.isNaN(fixedRatios[g])) {
                Require.positive("--fix " + names.get(g), fixedRatios[g]);
            }
        }
    }

    /** Returns the log of how many times more precise than another a group may be. */
    private double limit(int group) {
        return largestLogRatio(groups.sizes[group] <= weights);
    }

    private boolean isFree(int group) {
        return group != largest && groups.sizes[group] >= LEAST_ROWS && Double.isNaN(fixedRatios[group]);
    }

    @Override
    public double[] start() {
        return Arrays.stream(fixedRatios)
                .map(ratio -> Double.isNaN(ratio) ? 0 : Math.log(ratio))
                .toArray();
    }

    @Override
    public int freeParameters() {
        return (int) IntStream.range(0, groups.count()).filter(this::isFree).count();
    }

    @Override
    double[] logWeights(double[] theta) {
        return Arrays.stream(groups.ofRow).mapToDouble(g -> theta[g]).toArray();
    }

    @Override
    double[] update(double[] theta, double[] squares, double beta, boolean betaFree) {
        double[] sums = groups.sums(squares);
        double rows = 0;
        double weighted = 0;
        for (int g = 0; g < sums.length; g++) {
            // A group at a limit moves with β, as one with a fixed ratio does.
            if (!isFree(g) || theta[g] >= limit(g) || theta[g] <= -limit(largest)) {
                rows += groups.sizes[g];
                weighted += Math.exp(theta[g]) * sums[g];
            }
        }
        double variance = Math.max(Double.MIN_NORMAL, betaFree ? weighted / rows : 1 / beta);
        return Dense.tabulate(theta.length, g -> isFree(g) ? Math.log(variance * groups.sizes[g] / sums[g]) : theta[g]);
    }

    @Override
    public List<double[]> grids() {
        return IntStream.range(0, groups.count())
                .mapToObj(g -> isFree(g)
                        ? LineSearch.between(-limit(largest), new double[] {-2, 0, 2}, limit(g))
                        : new double[0])
                .toList();
    }

    @Override
    double[] bounded(double[] theta) {
        Arrays.setAll(theta, g -> isFree(g) ? Math.max(-limit(largest), Math.min(limit(g), theta[g])) : theta[g]);
        return theta;
    }

    @Override
    public Map<String, Double> describe(double[] theta, double beta) {
        Map<String, Double> described = new LinkedHashMap<>();
        for (int g = 0; g < theta.length; g++) {
            described.put("precision[" + groups.name(g) + "]", beta * Math.exp(theta[g]));
            described.put("ratio[" + groups.name(g) + "]", Math.exp(theta[g]));
        }
        return described;
    }

    @Override
    public NoiseLaw law(double[] theta, int[] columns, LinearPredictor leading) {
        Vector variances = Vector.tabulate(theta.length, g -> Math.exp(-theta[g]));
        return new Grouped(groups.role, groups.codes(), variances, typicalVariance(theta));
    }

    @Override
    public List<String> warnings(double[] theta) {
        List<String> warnings = new ArrayList<>();
        List<String> small = names(g -> g != largest && !isFree(g) && Double.isNaN(fixedRatios[g]));
        if (!small.isEmpty()) {
            warnings.add("Groups of fewer than " + LEAST_ROWS + " rows share the noise of the largest group: "
                    + Words.quoted(small) + ".");
        }
        List<String> extreme = names(g -> isFree(g) && (theta[g] > limit(g) - 1 || theta[g] < 1 - limit(largest)));
        if (!extreme.isEmpty()) {
            warnings.add("The noise precision of " + Words.quoted(extreme) + " is unidentified beside that of \""
                    + groups.name(largest) + "\": one of them is fitted exactly, so their ratio is held at a limit.");
        }
        return warnings;
    }

    private List<String> names(IntPredicate which) {
        return IntStream.range(0, groups.count())
                .filter(which)
                .mapToObj(groups::name)
                .toList();
    }

    /**
     * One variance for each group.
     *
     * @param role the group's role
     * @param codes the groups' codes, in increasing order
     * @param variances their variances
     * @param typical the variance of any other group
     */
    @Saved("groups")
    public record Grouped(
            @Saved.Role int role,
            @Saved.Increasing List<Double> codes,
            @Saved.Positive Vector variances,
            @Saved.Positive double typical)
            implements NoiseLaw {
        /** Checks that the sizes agree. */
        public Grouped {
            codes = List.copyOf(codes);
            variances.requireSize("variances", codes.size());
        }

        @Override
        public NoiseForecast forecast(NewRow row) {
            int group = Collections.binarySearch(codes, row.role(role));
            return NoiseForecast.fresh(group < 0 ? typical : variances.get(group));
        }

        @Override
        public boolean variesOnlyWith(IntPredicate shown) {
            return false;
        }
    }
}
