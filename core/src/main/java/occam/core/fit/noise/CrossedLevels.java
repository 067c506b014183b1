package occam.core.fit.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Seeds;
import occam.core.linalg.Dense;
import occam.core.linalg.Eigenvalues;
import occam.core.linalg.Rounding;

/**
 * The last levels of an {@link EffectSystem} [T B; Bᵀ C], which cross the first too freely to be factored. Conjugate gradients solve
 * S = C − BᵀT⁻¹B, with a factor M of C, or of its diagonal, to precondition it. Arrays are by level and then by column, so that columns go side by side.
 *
 * @param first the first of these levels, of so many in all
 * @param earlier by level, the earlier ones that share a row with it
 * @param entries their entries in its row of the matrix
 * @param factor that of T and M
 * @param random whether none of these levels is absorbed
 */
@SuppressWarnings("ArrayRecordComponent")
record CrossedLevels(
        int first,
        int size,
        int[][] earlier,
        double[][] entries,
        double[] diagonal,
        SparseFactor factor,
        boolean random) {
    /** A squared residual below this share of the right-hand side's is rounding. */
    private static final double ROUNDING = 1e-24;

    /** The share of its squared residual that may be left of random levels, whose determinant is approximate in any case. */
    private static final double ROUGH = 1e-10;

    private static final int MOST_STEPS = 20_000;
    /** So many random vectors leave an error of about a nat in the evidence, and the same one for every model. */
    private static final int PROBES = 16;

    private static final int MOST_NODES = 100;

    /** Overwrites right-hand sides of the whole system with its solutions. */
    double[][] solve(double[][] sides) {
        int count = sides[0].length;
        double[] rounding = new double[count];
        for (int k = 0; k < size; k++) {
            for (int a = 0; a < count; a++) {
                rounding[a] += ROUNDING * sides[k][a] * sides[k][a] * factor.inversePivots()[k];
            }
        }
        double[][] residual = Dense.copy(sides);
        factor.solve(residual, 0, first);
        subtractFirst(residual);
        Arrays.stream(sides, first, size).forEach(row -> Arrays.fill(row, 0));
        if (iterate(residual, rounding, sides, MOST_STEPS).size() == MOST_STEPS) {
            throw new InvalidInputException(
                    "The levels are linked by too few rows for their effects to be told apart. Take a column out of --absorb.");
        }
        for (int k = first; k < size; k++) {
            for (int p = 0; p < earlier[k].length && earlier[k][p] < first; p++) {
                Dense.addScaled(sides[earlier[k][p]], -entries[k][p], sides[k], count);
            }
        }
        factor.solve(sides, 0, first);
        return sides;
    }

    /** Takes Bᵀ times the first levels from the last. */
    private void subtractFirst(double[][] rows) {
        for (int k = first; k < size; k++) {
            for (int p = 0; p < earlier[k].length && earlier[k][p] < first; p++) {
                Dense.addScaled(rows[k], -entries[k][p], rows[earlier[k][p]], rows[k].length);
            }
        }
    }

    /** Puts S times the last levels of a direction in those of its image, whose first levels are room to work in. */
    private void multiply(double[][] direction, double[][] image) {
        int count = image[0].length;
        Arrays.stream(image).forEach(row -> Arrays.fill(row, 0));
        for (int k = first; k < size; k++) {
            Dense.addScaled(image[k], diagonal[k], direction[k], count);
            for (int p = 0; p < earlier[k].length; p++) {
                int j = earlier[k][p];
                Dense.addScaled(image[j], entries[k][p], direction[k], count);
                if (j >= first) {
                    Dense.addScaled(image[k], entries[k][p], direction[j], count);
                }
            }
        }
        factor.solve(image, 0, first);
        subtractFirst(image);
    }

    /** By column, the share of the last direction that a step kept, and its length, which is 0 once the column is solved. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Step(double[] kept, double[] length) {}

    /** Adds S⁻¹ times the last levels of a residual to those of a solution, or stops at these squared norms, which it overwrites. */
    private List<Step> iterate(double[][] residual, double[] enough, double[][] solution, int mostSteps) {
        int count = residual[first].length;
        double[][] direction = lastLevels(count);
        double[][] image = new double[size][count];
        List<Step> steps = new ArrayList<>();
        double[] before = Dense.ones(count);
        while (steps.size() < mostSteps) {
            IntStream.range(first, size).forEach(k -> System.arraycopy(residual[k], 0, image[k], 0, count));
            factor.solve(image, first, size);
            double[] norms = dots(residual, image);
            double[] kept = new double[count];
            for (int a = 0; a < count; a++) {
                enough[a] = Math.max(enough[a], random && steps.isEmpty() ? ROUGH * norms[a] : 0);
                kept[a] = norms[a] > enough[a] ? norms[a] / before[a] : 0;
            }
            if (Arrays.stream(kept).allMatch(share -> share == 0)) {
                break;
            }
            for (int k = first; k < size; k++) {
                Dense.addScaled(Dense.multiply(direction[k], direction[k], kept), 1, image[k], count);
            }
            multiply(direction, image);
            double[] curvature = dots(direction, image);
            double[] term = new double[count];
            double[] length = Dense.tabulate(count, a -> kept[a] > 0 ? norms[a] / curvature[a] : 0);
            for (int k = first; k < size; k++) {
                Dense.addScaled(solution[k], 1, Dense.multiply(term, length, direction[k]), count);
                Dense.addScaled(residual[k], -1, Dense.multiply(term, length, image[k]), count);
            }
            steps.add(new Step(kept, length));
            before = norms;
        }
        return steps;
    }

    private double[][] lastLevels(int count) {
        double[][] rows = new double[size][];
        IntStream.range(first, size).forEach(k -> rows[k] = new double[count]);
        return rows;
    }

    private double[] dots(double[][] a, double[][] b) {
        double[] sums = new double[a[first].length];
        double[] term = sums.clone();
        for (int k = first; k < size; k++) {
            Dense.addScaled(sums, 1, Dense.multiply(term, a[k], b[k]), sums.length);
        }
        return sums;
    }

    /** Estimates log |S| − log |M|, as the mean of zᵀ log(M^−½ S M^−½) z over random signs z (Ubaru, Chen and Saad 2017). For absorbed levels it is a constant, and is left out. */
    double logDeterminant() {
        if (!random) {
            return 0;
        }
        SplittableRandom signs = new SplittableRandom(Seeds.DEFAULT);
        double[][] probes = lastLevels(PROBES);
        for (int k = size - 1; k >= first; k--) {
            double root = 1 / Math.sqrt(factor.inversePivots()[k]);
            Arrays.setAll(probes[k], a -> signs.nextBoolean() ? root : -root);
            factor.pass(k, probes);
        }
        List<Step> steps = iterate(probes, new double[PROBES], lastLevels(PROBES), MOST_NODES);
        return IntStream.range(0, PROBES).mapToDouble(a -> meanLog(steps, a)).sum() * (size - first) / PROBES;
    }

    /** A column's steps give Lanczos's tridiagonal matrix, whose eigenvalues are the nodes of Gauss's quadrature over S's. */
    private static double meanLog(List<Step> steps, int a) {
        int nodes = (int) steps.stream().filter(step -> step.length[a] > 0).count();
        double[][] lanczos = new double[nodes][nodes];
        for (int i = 0; i < nodes; i++) {
            lanczos[i][i] = 1 / steps.get(i).length[a];
            if (i > 0) {
                lanczos[i][i] += steps.get(i).kept[a] / steps.get(i - 1).length[a];
                lanczos[i][i - 1] = Math.sqrt(steps.get(i).kept[a]) / steps.get(i - 1).length[a];
                lanczos[i - 1][i] = lanczos[i][i - 1];
            }
        }
        Eigenvalues found = Eigenvalues.of(lanczos, Dense.tabulate(nodes, i -> i == 0 ? 1 : 0));
        return IntStream.range(0, nodes)
                .mapToDouble(i -> Math.pow(found.coordinates().get(i), 2)
                        * Math.log(Math.max(Rounding.CONSTANT, found.values().get(i))))
                .sum();
    }
}
