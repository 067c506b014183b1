package occam.core.encoding.feature;

import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Term;
import occam.core.linalg.Dense;

/**
 * An interaction or a power.
 *
 * @param name such as {@code age:dose} or {@code age^2}
 * @param parents the terms that heredity makes it depend on
 * @param columns its columns, of which an interaction with a category may have several
 */
@Saved("product")
public record ProductFeature(String name, List<String> parents, List<Monomial> columns) implements Feature {
    /** Copies the lists. */
    public ProductFeature {
        parents = List.copyOf(parents);
        columns = List.copyOf(columns);
    }

    /** The product of numbers with one category of many levels is a slope for each level, and those share a variance. */
    @Override
    public Term term() {
        boolean slopes = columns.size() + 1 >= CategoricalFeature.MANY_LEVELS
                && IntStream.range(0, columns.get(0).factors().size())
                                .filter(f -> columns.stream()
                                                .map(column ->
                                                        column.factors().get(f).column())
                                                .distinct()
                                                .count()
                                        > 1)
                                .count()
                        == 1;
        return new Term(
                name, columns.stream().map(Monomial::name).toList(), parents, slopes, slopes ? columns.size() : 0);
    }

    @Override
    public List<String> sources() {
        return columns.stream()
                .flatMap(column -> column.factors().stream())
                .map(Factor::column)
                .toList();
    }

    @Override
    public TermEncoder encoder(int first, ToIntFunction<String> placeOf) {
        return (cells, input, rows, encoded, unseen) -> {
            for (int c = 0; c < columns.size(); c++) {
                double[] product = Dense.ones(rows.length);
                for (Factor factor : columns.get(c).factors()) {
                    factor.multiply(product, encoded[placeOf.applyAsInt(factor.column())]);
                }
                encoded[first + c] = product;
            }
        };
    }

    /**
     * One column of a product.
     *
     * @param name the column's name
     * @param factors what is multiplied
     */
    public record Monomial(String name, List<Factor> factors) {
        /** Copies the factors. */
        public Monomial {
            factors = List.copyOf(factors);
        }
    }

    /**
     * (column − centre)^power.
     *
     * @param column an encoded column of a numeric or categorical feature
     * @param centre its training mean, or 0 in a model without an intercept
     * @param power from 1 to {@link #MAX_POWER}
     */
    public record Factor(String column, double centre, int power) {
        /** Beyond it, powers are too nearly collinear to tell apart in double precision. */
        public static final int MAX_POWER = 12;

        /** Checks the power. */
        public Factor {
            if (power < 1 || power > MAX_POWER) {
                throw new InvalidInputException("A power must be from 1 to %d, not %d.", MAX_POWER, power);
            }
        }

        private void multiply(double[] product, double[] values) {
            for (int times = 0; times < power; times++) {
                for (int i = 0; i < product.length; i++) {
                    product[i] *= values[i] - centre;
                }
            }
        }
    }
}
