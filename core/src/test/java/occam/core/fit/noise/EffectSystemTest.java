package occam.core.fit.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EffectSystemTest {
    private static final int ROWS = 700;

    /** A level for each row and some that cross them, all whitened as a series. Near ρ = 1 the first take almost all of each right-hand side. */
    @ParameterizedTest
    @CsvSource({
        "0.3, 200, false",
        "0.95, 200, false",
        "0.99999, 200, false",
        "0.95, 450, false",
        "0.95, 300, true",
        "0.99999, 450, true"
    })
    void iterationAndTheFactorMatchTheDenseMatrix(double rho, int crossing, boolean factored) {
        Random random = new Random(1);
        int size = ROWS + crossing;
        int[] who = random.ints(ROWS, ROWS, size).toArray();
        int[] before = IntStream.range(0, ROWS).map(i -> Math.max(0, i - 1)).toArray();
        int[][] levels = {
            IntStream.range(0, ROWS).toArray(),
            before,
            who,
            IntStream.of(before).map(i -> who[i]).toArray()
        };
        double[][] values = Dense.tabulate(
                4, ROWS, (slot, i) -> i == 0 ? 1 - slot % 2 : (slot % 2 == 0 ? 1 : -rho) / Math.sqrt(1 - rho * rho));
        double[][] normal = Dense.identity(size);
        double[][] sides = new double[9][size];
        double[][] columns = Dense.tabulate(sides.length, ROWS, (a, i) -> random.nextGaussian());
        for (int i = 0; i < ROWS; i++) {
            for (int slot = 0; slot < 4; slot++) {
                for (int other = 0; other < 4; other++) {
                    normal[levels[slot][i]][levels[other][i]] += values[slot][i] * values[other][i];
                }
                for (int a = 0; a < sides.length; a++) {
                    sides[a][levels[slot][i]] +=
                            values[slot][i] * (values[0][i] * columns[a][i] + values[1][i] * columns[a][before[i]]);
                }
            }
        }
        Cholesky dense = Dense.factor(size, (i, j) -> normal[i][j]);

        EffectSystem system = new EffectSystem(size, ROWS, 1, levels, factored ? EffectSystem.PATIENT : 0);
        EffectSystem.Solver solver = system.new Solver(values, level -> true, new BitSet(), false);
        Matrix.Entries between = solver.between(sides, true);

        double error = factored ? 1e-5 : 1e-3;
        assertThat(system.isFactored()).isEqualTo(factored);
        assertThat(solver.solve(sides[0])).containsExactly(dense.solve(sides[0]), within(error));
        assertThat(between.get(8, 2)).isCloseTo(Vector.dot(sides[8], dense.solve(sides[2]), size), within(error));
        assertThat(solver.logDeterminant() / 2).isCloseTo(dense.logDeterminant() / 2, within(factored ? error : 2.0));
    }
}
