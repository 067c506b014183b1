package occam.core.encoding;

import java.util.ArrayList;
import java.util.List;
import occam.core.InvalidInputException;
import occam.core.data.Term;
import org.jspecify.annotations.Nullable;

/** How one term's columns are computed from a row. */
public sealed interface Feature {
    /** Returns the term's name, which is that of the table's column unless the term is a product. */
    String name();

    /** Returns the term with the names of its encoded columns. */
    Term term();

    private static Term flaggedTerm(String name, List<String> columns, boolean flagged) {
        List<String> all = new ArrayList<>(columns);
        if (flagged) {
            all.add(name + " (missing)");
        }
        return new Term(name, all, List.of());
    }

    /**
     * A number as it stands.
     *
     * @param name the column
     * @param date whether the column holds dates, which count as days since 1970-01-01
     * @param fill what stands in for a missing cell, or null if such a row cannot be used
     * @param flagged whether a second column is 1 where the cell is missing
     */
    record Numeric(String name, boolean date, @Nullable Double fill, boolean flagged) implements Feature {
        /** Returns a number that may not be missing. */
        public static Numeric plain(String name) {
            return new Numeric(name, false, null, false);
        }

        @Override
        public Term term() {
            return flaggedTerm(name, List.of(name), flagged);
        }
    }

    /**
     * One indicator for each level. A label unseen in training counts as rare if there is a pool, and otherwise takes
     * the levels' shares, as an imputed cell does.
     *
     * @param name the column
     * @param levels the labels that are not rare
     * @param pooled the rare labels, which together form one more level if they have rows enough
     * @param shares each level's share of the training rows, any pool last
     * @param baseline whether the first level goes without an indicator, as it must beside an intercept
     * @param imputed whether a row with a missing cell can be used
     * @param flagged whether a last column is 1 where the cell is missing
     */
    record Categorical(
            String name,
            List<String> levels,
            List<String> pooled,
            List<Double> shares,
            boolean baseline,
            boolean imputed,
            boolean flagged)
            implements Feature {
        /** The name of the level that holds the rare labels. */
        public static final String POOL = "(other)";

        /** Checks that the sizes agree. */
        public Categorical {
            levels = List.copyOf(levels);
            pooled = List.copyOf(pooled);
            shares = List.copyOf(shares);
            if (levels.isEmpty()
                    || shares.size() < levels.size()
                    || shares.size() > levels.size() + (pooled.isEmpty() ? 0 : 1)) {
                throw new InvalidInputException("Feature \"%s\" needs levels, and one share for each.", name);
            }
        }

        /** Returns whether the rare labels form a level. If they have too few rows, they take the levels' shares. */
        public boolean hasPool() {
            return shares.size() > levels.size();
        }

        /** Returns the name of a level's indicator, counting from 0. */
        public String indicator(int level) {
            return name + "=" + (level < levels.size() ? levels.get(level) : POOL);
        }

        @Override
        public Term term() {
            List<String> columns = new ArrayList<>();
            for (int level = baseline ? 1 : 0; level < shares.size(); level++) {
                columns.add(indicator(level));
            }
            return flaggedTerm(name, columns, flagged);
        }
    }

    /**
     * An interaction or a power.
     *
     * @param name such as {@code age:dose} or {@code age^2}
     * @param parents the terms that heredity makes it depend on
     * @param columns its columns, of which an interaction with a category may have several
     */
    record Product(String name, List<String> parents, List<Monomial> columns) implements Feature {
        /** Copies the lists. */
        public Product {
            parents = List.copyOf(parents);
            columns = List.copyOf(columns);
        }

        @Override
        public Term term() {
            return new Term(name, columns.stream().map(Monomial::name).toList(), parents);
        }
    }

    /**
     * One column of a product.
     *
     * @param name the column's name
     * @param factors what is multiplied
     */
    record Monomial(String name, List<Factor> factors) {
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
     * @param power from 1 to {@link Powers#MAX_DEGREE}
     */
    record Factor(String column, double centre, int power) {
        /** Checks the power. */
        public Factor {
            if (power < 1 || power > Powers.MAX_DEGREE) {
                throw new InvalidInputException("A power must be from 1 to %d, not %d.", Powers.MAX_DEGREE, power);
            }
        }
    }
}
