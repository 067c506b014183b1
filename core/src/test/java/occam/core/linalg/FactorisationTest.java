package occam.core.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Optional;
import java.util.Random;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every factorisation of M gives the log |M| and vᵀM⁻¹v of Commons Math's LU, and notices a repeated row. */
class FactorisationTest {
    /** On both sides of the change to the blocked algorithm. */
    private static final int[] SIZES = {1, 2, 5, 127, 128, 150};

    /** The matrices' condition numbers are below 100, so 150 terms lose under 150 × 100 ulps. */
    private static final double ACCURACY = 1e-11;

    record QuadraticModel(double logDeterminant, double inverseForm) {
        static QuadraticModel of(Cholesky factor, double[] v) {
            return new QuadraticModel(factor.logDeterminant(), Vector.dot(v, factor.solve(v), v.length));
        }
    }

    enum Method {
        CHOLESKY {
            @Override
            Optional<QuadraticModel> factor(double[][] m, double[] v) {
                return Cholesky.of(v.length, (i, j) -> m[i][j], Rounding.DEPENDENT)
                        .map(factor -> QuadraticModel.of(factor, v));
            }
        },
        INVERSE {
            @Override
            Optional<QuadraticModel> factor(double[][] m, double[] v) {
                return Cholesky.of(v.length, (i, j) -> m[i][j], Rounding.DEPENDENT)
                        .map(factor -> new QuadraticModel(
                                factor.logDeterminant(),
                                Matrix.ofRows(factor.inverse()).quadraticForm(v)));
            }
        },
        BASIS {
            @Override
            Optional<QuadraticModel> factor(double[][] m, double[] v) {
                Basis basis = new Basis(v.length, (i, j) -> m[i][j], i -> Rounding.PRODUCTS * m[i][i]);
                return basis.rank() < v.length ? Optional.empty() : Optional.of(QuadraticModel.of(basis.factor(), v));
            }
        },
        ELIMINATION {
            @Override
            Optional<QuadraticModel> factor(double[][] m, double[] v) {
                Elimination left =
                        new Elimination(Vector.tabulate(v.length, i -> m[i][i]).toArray());
                double[] rest = v.clone();
                double log = 0;
                double form = 0;
                for (int j = v.length - 1; j >= 0; j--) {
                    if (left.remaining(j) <= Rounding.DEPENDENT * m[j][j]) {
                        return Optional.empty();
                    }
                    double along = rest[j] / Math.sqrt(left.remaining(j));
                    log += Math.log(left.remaining(j));
                    form += along * along;
                    Dense.addScaled(rest, -along, left.eliminate(j, m[j], 0), v.length);
                }
                return Optional.of(new QuadraticModel(log, form));
            }
        },
        EIGENVALUES {
            @Override
            Optional<QuadraticModel> factor(double[][] m, double[] v) {
                Eigenvalues eigen = Eigenvalues.of(m, v);
                double log = 0;
                double form = 0;
                for (int j = 0; j < v.length; j++) {
                    if (eigen.values().get(j) <= Rounding.DEPENDENT * m[j][j]) {
                        return Optional.empty();
                    }
                    log += Math.log(eigen.values().get(j));
                    form += Math.pow(eigen.coordinates().get(j), 2)
                            / eigen.values().get(j);
                }
                return Optional.of(new QuadraticModel(log, form));
            }
        };

        abstract Optional<QuadraticModel> factor(double[][] m, double[] v);
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void agreesWithAnLuDecomposition(Method method) {
        for (int size : SIZES) {
            Random random = new Random(size);
            RealMatrix x = MatrixUtils.createRealMatrix(
                    Dense.tabulate(size, 3 * size, (i, j) -> random.nextGaussian() / Math.sqrt(3 * size)));
            RealMatrix m = x.multiply(x.transpose());
            double[] v = random.doubles(size, -1, 1).toArray();
            LUDecomposition lu = new LUDecomposition(m);
            double form = Vector.dot(v, lu.getSolver().getInverse().operate(v), size);

            QuadraticModel factored = method.factor(m.getData(), v).orElseThrow();

            assertThat(factored.logDeterminant()).isCloseTo(Math.log(lu.getDeterminant()), within(ACCURACY));
            assertThat(factored.inverseForm()).isCloseTo(form, within(ACCURACY * form));
        }
    }

    @ParameterizedTest
    @EnumSource(Method.class)
    void aRepeatedRowHasNoFactor(Method method) {
        for (int size : new int[] {5, 150}) {
            double[][] m = Dense.tabulate(
                    size, size, (i, j) -> Math.pow(0.6, Math.abs(Math.min(i, size - 2) - Math.min(j, size - 2))));
            assertThat(method.factor(m, new double[size])).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1e-120, 1e120})
    void eigenvaluesDoNotDependOnTheVectorsUnits(double unit) {
        Eigenvalues eigen = Eigenvalues.of(new double[][] {{2, 1}, {1, 2}}, new double[] {unit, unit});
        int larger = eigen.values().get(0) > 2 ? 0 : 1;

        assertThat(eigen.values().get(larger)).isCloseTo(3, within(ACCURACY));
        assertThat(Math.abs(eigen.coordinates().get(larger))).isCloseTo(Math.sqrt(2) * unit, within(ACCURACY * unit));
    }
}
