package occam.core.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sizes on both sides of the change to the blocked algorithm. */
class CholeskyTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 5, 127, 128, 150})
    void anAutoregressionHasItsClosedForms(int size) {
        Cholesky factor =
                Cholesky.of(size, (i, j) -> Math.pow(0.6, i - j), 1e-12).orElseThrow();
        assertThat(factor.logDeterminant()).isCloseTo((size - 1) * Math.log(0.64), within(1e-12));
        for (int j = 0; j < size; j++) {
            assertThat(factor.factor(size - 1, j))
                    .isCloseTo(Math.pow(0.6, size - 1 - j) * (j == 0 ? 1 : 0.8), within(1e-14));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 150})
    void aRepeatedRowHasNoFactor(int size) {
        assertThat(Cholesky.of(size, (i, j) -> Math.pow(0.6, Math.min(i, size - 2) - Math.min(j, size - 2)), 1e-12))
                .isEmpty();
    }
}
