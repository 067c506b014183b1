package occam.core.linalg;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;

/**
 * A joint normal distribution in little space: each variable is regressed on a few earlier ones (Vecchia 1988). A mean would not do
 * for a missing number. It hands the number's effect to whatever is correlated with it, and makes rows that were never seen.
 */
public final class SparseNormal {
    /** By variable: the equations that name it. */
    private final Map<Integer, List<Equation>> naming = new HashMap<>();

    /** Σ weight × (variable − centre), which is standard normal and independent of the other equations. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Equation(int[] variables, double[] centres, double[] weights) {}

    /** Takes an equation for each variable that may be missing. */
    public SparseNormal(List<Equation> equations) {
        equations.forEach(equation -> Arrays.stream(equation.variables)
                .forEach(variable -> naming.computeIfAbsent(variable, any -> new ArrayList<>())
                        .add(equation)));
    }

    /** Adds the best of so many candidates while it earns log(rows × candidates²), the extended BIC's price. */
    public static ForwardSelection regressed(ForwardSelection fit, int candidates, double rows, int most) {
        while (fit.columns().size() < Math.min(most, rows / 4 - 1) && fit.isLeft(candidates)) {
            int next = IntStream.range(0, candidates)
                    .boxed()
                    .max(Comparator.comparingDouble(fit::gain))
                    .orElse(-1);
            if (next < 0 || fit.gain(next) <= 1 - Math.pow(rows * candidates * candidates, -1 / rows)) {
                break;
            }
            fit.add(next);
        }
        return fit;
    }

    /** Returns the share of a variable's sd that such a regression leaves in a new row, which exceeds that in those it was fitted to. */
    public static double left(ForwardSelection fit, double squares, double rows) {
        int size = fit.columns().size();
        return Math.sqrt(
                Math.max(Rounding.DEPENDENT_AFTER_UPDATES, fit.residual() / squares) * (rows + size) / (rows - size));
    }

    /** Returns the expected values of these ascending variables given the others, and their precision. */
    public Conditional given(IntToDoubleFunction known, int[] gaps) {
        double[][] precision = new double[gaps.length][gaps.length];
        double[] pull = new double[gaps.length];
        for (int g = 0; g < gaps.length; g++) {
            for (Equation equation : naming.getOrDefault(gaps[g], List.of())) {
                double own = 0;
                for (int k = 0; k < equation.variables.length; k++) {
                    own += equation.variables[k] == gaps[g] ? equation.weights[k] : 0;
                }
                for (int k = 0; k < equation.variables.length; k++) {
                    int at = Arrays.binarySearch(gaps, equation.variables[k]);
                    pull[g] -= own
                            * equation.weights[k]
                            * ((at < 0 ? known.applyAsDouble(equation.variables[k]) : 0) - equation.centres[k]);
                    if (at >= 0) {
                        precision[g][at] += own * equation.weights[k];
                    }
                }
            }
        }
        Cholesky factor = Cholesky.of(gaps.length, (a, b) -> precision[a][b], 0)
                .orElseThrow(() -> new InvalidInputException(
                        "A row's missing cells cannot be guessed from its others. Fill them in."));
        return new Conditional(Vector.of(factor.solve(pull)), factor);
    }

    /** The distribution of some variables. */
    public record Conditional(Vector means, Cholesky precision) {}
}
