package occam.core.fit.noise;

import java.util.List;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Cycle;
import occam.core.data.Dataset;
import occam.core.data.DatePart;
import occam.core.data.Role;
import occam.core.linalg.Dense;

/**
 * One part of a season. Number 0 is an effect for each phase, and 1 to 4 are the cosine and sine of one turn and of two. Most of the
 * variance is theirs, or any smooth season would cost so much more than a feature that resembles it that the feature would win.
 */
@Saved("wave")
public record Wave(@Saved.Role int time, Cycle cycle, int number) implements Piece {
    private static final double[] SHARES = {0.1, 0.35, 0.35, 0.1, 0.1};

    /** Checks the number. */
    public Wave {
        if (number < 0 || number >= SHARES.length) {
            throw new InvalidInputException("number should be from 0 to %d.", SHARES.length - 1);
        }
    }

    /** Returns the parts of a column's season. */
    public static RandomEffects.Smooth season(Dataset data, String column, Cycle cycle) {
        int time = data.layout().role(column);
        Role role = data.layout().roles().get(time);
        if (cycle.needsDates() && role.kind() != Role.Kind.DATE) {
            throw new InvalidInputException(
                    "\"%s\" holds no dates, so it has no %s. Give its period instead, as in --noise season:%s/12.",
                    column, cycle.name(), column);
        }
        return new RandomEffects.Smooth(
                role.column() + "/" + cycle.name(),
                IntStream.range(0, SHARES.length)
                        .<Piece>mapToObj(number -> new Wave(time, cycle, number))
                        .toList());
    }

    @Override
    public double share() {
        return SHARES[number];
    }

    @Override
    public List<Integer> roles() {
        return List.of(time);
    }

    @Override
    public double[][] at(double[][] values) {
        double[] times = values[0];
        double period = cycle.period();
        boolean dates = cycle.needsDates();
        double[] heights = Dense.tabulate(times.length, i -> {
            // A row without a date has all of the variance to itself.
            if (dates && !Double.isNaN(times[i]) && !DatePart.isDay(times[i])) {
                return number == 0 ? 1 / Math.sqrt(SHARES[0]) : 0;
            }
            double angle = 2 * Math.PI * (times[i] / period % 1) * (number > 2 ? 2 : 1);
            return number == 0 ? 1 : Math.sqrt(2) * (number % 2 == 1 ? Math.cos(angle) : Math.sin(angle));
        });
        return new double[][] {
            number == 0
                    ? cycle.phases(times)
                    : Dense.tabulate(times.length, i -> Double.isNaN(times[i]) ? Double.NaN : 0),
            heights
        };
    }
}
