package occam.core.fit.noise;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;

/**
 * What a form of B is made from.
 *
 * @param columns the columns that the user named for it
 * @param depth how many earlier steps a series follows
 * @param fixed the hyperparameters that the user fixed
 * @param weights how many weights the regression has, the flat ones included
 * @param named whether the user asked for it, and so expects its evidence to be exact
 * @param givenCovariance gives the inverse of the user's matrix, over these rows
 */
public record NoiseSetting(
        Dataset data,
        List<String> columns,
        int depth,
        Map<String, Double> fixed,
        int weights,
        boolean named,
        Supplier<Matrix.Entries> givenCovariance) {
    OptionalDouble fixed(String name) {
        Double value = fixed.get(name);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** Returns the fixed value of each member of a family such as {@code ratio[…]}, and NaN for the free ones. */
    double[] fixed(String family, List<String> members) {
        double[] values = Dense.filled(members.size(), Double.NaN);
        fixed.forEach((name, value) -> {
            if (name.startsWith(family + "[")) {
                values[members.indexOf(Words.resolve("hyperparameter", name, members))] = value;
            }
        });
        return values;
    }
}
