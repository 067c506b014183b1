package occam.core.fit.noise;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.data.Cycle;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/**
 * One part of a season. Number 0 is an effect for each phase, and 1 to 4 are the cosine and sine of one turn and of two. Most of the
 * variance is theirs, or any smooth season would cost so much more than a feature that resembles it that the feature would win.
 *
 * @param heights what multiplies its effect in some rows
 */
public record Wave(Cycle cycle, int number, Vector heights) {
    private static final double[] SHARES = {0.1, 0.35, 0.35, 0.1, 0.1};

    /** Checks the number. */
    public Wave {
        if (number < 0 || number >= SHARES.length) {
            throw new InvalidInputException("number should be from 0 to %d.", SHARES.length - 1);
        }
    }

    static Stream<Wave> of(Cycle cycle, double[] times) {
        double period = cycle.period();
        return IntStream.range(0, SHARES.length)
                .mapToObj(number ->
                        new Wave(cycle, number, Vector.tabulate(times.length, i -> height(number, times[i] / period))));
    }

    /** Its mean square over a cycle is 1. */
    private static double height(int number, double turns) {
        double angle = 2 * Math.PI * (turns % 1) * (number > 2 ? 2 : 1);
        return number == 0 ? 1 : Math.sqrt(2) * (number % 2 == 1 ? Math.cos(angle) : Math.sin(angle));
    }

    double height(double time) {
        return height(number, time / cycle.period());
    }

    /** Returns its part of the season's variance. */
    double share() {
        return SHARES[number];
    }

    /** Returns the times' levels, of which a cosine or a sine has one. */
    double[] codes(double... times) {
        return number == 0
                ? cycle.phases(times)
                : Dense.tabulate(times.length, i -> Double.isNaN(times[i]) ? Double.NaN : 0);
    }

    Wave at(int[] rows) {
        return new Wave(cycle, number, Vector.tabulate(rows.length, i -> heights.get(rows[i])));
    }
}
