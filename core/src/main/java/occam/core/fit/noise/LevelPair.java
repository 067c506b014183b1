package occam.core.fit.noise;

import java.util.Collections;
import java.util.List;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;

/**
 * An effect for each pair of two columns' levels, such as patient 3 of site 2, or a state in one year.
 *
 * @param first the first role's values in training
 * @param second the second's
 */
@Saved("cell")
public record LevelPair(
        @Saved.Role List<Integer> roles,
        @Saved.Increasing List<Double> first,
        @Saved.Increasing List<Double> second) implements Piece {
    /** Copies the lists. */
    public LevelPair {
        roles = List.copyOf(roles);
        first = List.copyOf(first);
        second = List.copyOf(second);
        if (roles.size() != 2) {
            throw new InvalidInputException("A cell needs two roles.");
        }
    }

    /** Returns the effects of the cells of two columns. */
    public static RandomEffects.Smooth of(Dataset data, List<String> columns) {
        List<RoleLevels> both =
                columns.stream().map(column -> new RoleLevels(data, column)).toList();
        return new RandomEffects.Smooth(
                "cells",
                List.of(new LevelPair(
                        both.stream().map(levels -> levels.role).toList(),
                        both.get(0).codes(),
                        both.get(1).codes())));
    }

    @Override
    public double[][] at(double[][] values) {
        double[] codes = Dense.tabulate(values[0].length, row -> {
            int a = Collections.binarySearch(first, values[0][row] + 0.0);
            int b = Collections.binarySearch(second, values[1][row] + 0.0);
            return a < 0 || b < 0 ? Double.NaN : (double) a * second.size() + b;
        });
        return new double[][] {codes, Dense.ones(codes.length)};
    }
}
