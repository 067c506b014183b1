package occam.core.fit.noise;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;

/**
 * An effect for each combination of some columns' levels, such as patient 3 of site 2, or a state in one year.
 *
 * @param levels each role's values in training
 */
@Saved("cell")
public record LevelCells(@Saved.Role List<Integer> roles, List<List<Double>> levels) implements Piece {
    /** Copies the lists. */
    public LevelCells {
        roles = List.copyOf(roles);
        levels = levels.stream().map(List::copyOf).toList();
        if (roles.size() < 2
                || roles.size() != levels.size()
                || levels.stream()
                        .anyMatch(own ->
                                !own.equals(own.stream().sorted().distinct().toList()))) {
            throw new InvalidInputException(
                    "A cell needs two roles or more, each with its levels in increasing order.");
        }
        if (!canNumber(levels.stream().mapToInt(List::size))) {
            throw new InvalidInputException(
                    "The columns of --noise cells have too many combinations of levels. Leave one out.");
        }
    }

    /** Returns whether every combination of so many levels has an exact code. */
    public static boolean canNumber(IntStream counts) {
        return counts.mapToDouble(Math::log).sum() < Math.log(0x1p53);
    }

    /** Returns the effects of the cells of some columns. */
    public static RandomEffects.Smooth of(Dataset data, List<String> columns) {
        List<RoleLevels> all =
                columns.stream().map(column -> new RoleLevels(data, column)).toList();
        return new RandomEffects.Smooth(
                "cells",
                List.of(new LevelCells(
                        all.stream().map(own -> own.role).toList(),
                        all.stream().map(RoleLevels::codes).toList())));
    }

    @Override
    public double[][] at(double[][] values) {
        double[] codes = new double[values[0].length];
        for (int j = 0; j < levels.size(); j++) {
            for (int row = 0; row < codes.length; row++) {
                int place = Collections.binarySearch(levels.get(j), values[j][row] + 0.0);
                codes[row] = place < 0 ? Double.NaN : codes[row] * levels.get(j).size() + place;
            }
        }
        return new double[][] {codes, Dense.ones(codes.length)};
    }
}
