package occam.selection.suspect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import occam.core.data.Cycle;
import occam.core.data.DatePart;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;

/**
 * Finds effects that come round with the hour, the weekday or the month. Without them, any feature with a season of its own
 * seems to matter.
 */
final class Seasons {
    /** What a count of quarters, days, months, hours or weeks comes round in. So do 20241 and 202401, in 5 and 12.5. */
    private static final double[] PERIODS = {4, 5, 7, 12, 12.5, 24, 52};

    /** A column that is its own phase. */
    private static final Pattern PHASE = Axes.named("hour|hr|weekday|wday|dow|dayofweek|month|mnth|quarter|qtr");

    /** Fewer rounds than this cannot tell a season from a drift. */
    private static final int LEAST_ROUNDS = 3;

    private static final int MOST_PHASES = 53;

    private Seasons() {}

    /** Returns each cycle of a date that promises to gain, and the best of any other time's. */
    static Stream<Suspect> in(Residuals residuals) {
        return residuals.axes().numbers.stream().flatMap(time -> {
            List<Cycle> cycles = cycles(time);
            Stream<Suspect> found =
                    cycles.stream().flatMap(cycle -> weighed(time, cycle, Math.log(cycles.size()), residuals).stream());
            return time.isDate() ? found : found.max(Comparator.comparingDouble(Suspect::promise)).stream();
        });
    }

    private static List<Cycle> cycles(Axes.Column time) {
        if (time.isDate()) {
            return Stream.of(DatePart.values())
                    .map(part -> new Cycle(part.name()))
                    .toList();
        }

        DoubleStream periods = isPhase(time)
                ? DoubleStream.of(range(time.values()) + 1)
                : !time.saysTime()
                        ? DoubleStream.empty()
                        : time.isWhole() ? DoubleStream.of(PERIODS) : DoubleStream.of(1);
        return periods.mapToObj(period -> new Cycle(String.valueOf(period))).toList();
    }

    private static boolean isPhase(Axes.Column time) {
        return PHASE.matcher(time.name()).find() && time.isWhole() && range(time.values()) < 24;
    }

    private static double range(double[] values) {
        DoubleSummaryStatistics all = Arrays.stream(values).summaryStatistics();
        return all.getMax() - all.getMin();
    }

    private static Optional<Suspect> weighed(Axes.Column time, Cycle cycle, double picked, Residuals residuals) {
        Groups phases = new Groups(cycle.phases(time.values()));
        long count = Arrays.stream(phases.values).filter(DatePart::isDay).count();
        if (count < 2 || count > MOST_PHASES || !(isPhase(time) || comesRound(time, cycle))) {
            return Optional.empty();
        }
        return Optional.of(Clusters.smooth(
                        Noise.season(time.name(), cycle.name()),
                        List.of(time),
                        phases,
                        picked,
                        "the errors come round with \"" + time.name() + "\"",
                        residuals))
                .filter(season -> season.promise() > 0
                        && (isPhase(time)
                                || showsInTimes(
                                        time, cycle, residuals.without(season.imitators(), residuals.left()), picked)));
    }

    /** Shocks that the rows of one time share would pass for a season, so the times' own sums must have it. */
    private static boolean showsInTimes(Axes.Column time, Cycle cycle, List<double[]> outputs, double picked) {
        Groups times = time.groups();
        return Clusters.promise(
                        new Groups(cycle.phases(times.values)),
                        outputs.stream()
                                .map(times::scores)
                                .map(sums -> Dense.scale(sums, Math.sqrt(sums.length / Dense.squares(sums))))
                                .toList(),
                        picked + Suspect.charge(times.count()))
                > 0;
    }

    /** In order of time, the phase must start again often enough. */
    private static boolean comesRound(Axes.Column time, Cycle cycle) {
        double[] steps = Rankings.steps(cycle.phases(new Groups(time.groups()).values));
        return Arrays.stream(steps).filter(step -> step < 0).count() >= LEAST_ROUNDS - 1;
    }
}
