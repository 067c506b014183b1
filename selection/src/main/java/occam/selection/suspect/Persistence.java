package occam.selection.suspect;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.RowOrder;

/**
 * Noise that seems to persist over time: within each unit of a panel, along one of the table's clocks, down the rows, or else along any number.
 *
 * @param memory what it would gain
 * @param ties whether some rows of one series have the same time
 */
record Persistence(
        Noise noise, List<Suspect.Axis> axes, Memory memory, boolean ties, String sign, Set<String> imitators) {
    /** A curve through so few times, such as a growth curve, is no imitation of a series. */
    private static final int FEW_TIMES = 50;

    /** Returns the form, and for a Gaussian target the nugget that may go with it, or that ties need. A family's own noise is that already. */
    static Stream<Suspect> in(Residuals residuals) {
        List<Clock> clocks = Clock.in(residuals.axes());
        boolean told = clocks.stream().anyMatch(clock -> clock.isFine() && clock.isInOrder());
        boolean shuffled = clocks.stream().anyMatch(clock -> !clock.hasTies());
        Function<Boolean, Stream<Persistence>> timed = fine -> clocks.stream()
                .filter(clock -> clock.isFine() == fine && !clock.isInOrder())
                .flatMap(clock -> along(clock, residuals).stream());
        // A coarse clock, such as the year, sees only some of what a fine one does.
        Optional<Persistence> single = best(Stream.concat(
                        timed.apply(true), told ? down(residuals, true).stream() : Stream.empty()))
                .or(() -> told
                        ? Optional.empty()
                        : best(Stream.concat(
                                timed.apply(false), shuffled ? Stream.empty() : down(residuals, false).stream())))
                .or(() -> best(Clock.unnamed(residuals).flatMap(clock -> along(clock, residuals).stream())));
        Optional<int[]> order = single.map(each -> order(each.noise, each.axes, residuals.rows()));
        return Panels.in(residuals, order).or(() -> single).stream().flatMap(found -> found.suspects(residuals));
    }

    private static Optional<Persistence> best(Stream<Persistence> found) {
        return found.max(Comparator.comparingDouble(each -> each.memory.ofMany()));
    }

    /** Returns the rows by series. A panel's first axis is its unit. */
    static Groups units(Noise form, List<Suspect.Axis> axes, Dataset rows) {
        return form.kind() == Noise.Kind.PANEL
                ? new Groups(axes.get(0).values().apply(rows))
                : new Groups(new int[rows.size()], 1);
    }

    /** Returns the rows in order of the time that the other axes give, or in their own. */
    static int[] order(Noise form, List<Suspect.Axis> axes, Dataset rows) {
        return axes.isEmpty()
                ? IntStream.range(0, rows.size()).toArray()
                : Groups.sorted(RowOrder.time(axes.stream()
                                .skip(form.kind() == Noise.Kind.PANEL ? 1 : 0)
                                .map(axis -> axis.values().apply(rows))
                                .toList()))
                        .order();
    }

    private Stream<Suspect> suspects(Residuals residuals) {
        return Stream.of(
                new Suspect(
                        ties && residuals.isGaussian() ? noise.and(Noise.NUGGET) : noise,
                        axes,
                        memory.ofMany() - residuals.charge(),
                        0,
                        1,
                        sign,
                        imitators),
                new Suspect(
                        Noise.NUGGET,
                        List.of(),
                        ties || !residuals.isGaussian() ? 0 : memory.ofMany() - memory.ofLast() - 1,
                        0,
                        1,
                        "each row has an error of its own too",
                        imitators),
                secondLag(residuals));
    }

    /** Only features whose steps persist are misled by errors whose steps do. Such errors hide under any nugget, so it is weighed beside any such feature. */
    private Suspect secondLag(Residuals residuals) {
        int[] previous = Panels.previous(units(noise, axes, residuals.rows()), order(noise, axes, residuals.rows()));
        Set<String> smooth =
                residuals.imitators((term, column) -> term.isNumber() && Memory.isSmooth(column, previous));
        return new Suspect(
                Noise.LAG2,
                List.of(),
                smooth.isEmpty() ? 0 : 1,
                0,
                1,
                "they follow the last two steps",
                Stream.concat(imitators.stream(), smooth.stream()).collect(Collectors.toSet()));
    }

    /** The rows' own order is time if a clock tells so, or else unless it is a ranking. No sorting makes errors go against their neighbours. */
    private static Optional<Persistence> down(Residuals residuals, boolean told) {
        int[] rows = IntStream.range(0, residuals.rows().size()).toArray();
        Set<String> imitators = residuals.imitators((term, column) -> Memory.drifts(column));
        List<List<double[]>> both = Stream.of(residuals.left(), residuals.without(imitators, residuals.left()))
                .distinct()
                .toList();
        return both.stream()
                .map(outputs -> Memory.of(outputs, rows, residuals.scan()::follows))
                .max(Comparator.comparingDouble(Memory::ofMany))
                .filter(memory -> memory.ofMany() > residuals.charge()
                        && (told
                                || (!memory.rises() && residuals.isGaussian())
                                || !Rankings.isRanking(residuals, both)))
                .map(memory -> new Persistence(
                        Noise.AR1, List.of(), memory, false, "neighbouring rows' errors are correlated", imitators));
    }

    /** Rows of one time share an effect, so their sums must have the memory.  */
    private static Optional<Persistence> along(Clock clock, Residuals residuals) {
        Groups times = clock.times();
        int[] order = IntStream.range(0, times.count()).toArray();
        Set<String> imitators = residuals.imitators((term, column) ->
                (clock.isFine() || times.count() > FEW_TIMES || Collections.disjoint(term.parents(), clock.names()))
                        && Memory.drifts(times.means(i -> column[i]))
                        && Clusters.share(times, column) > 0.5);
        return Stream.of(residuals.left(), residuals.without(imitators, residuals.left()))
                .distinct()
                .map(outputs -> Map.entry(
                        outputs, Memory.of(outputs.stream().map(times::scores).toList(), order, time -> true)))
                .filter(each -> each.getValue().ofMany() > residuals.charge())
                .map(each -> each.getValue().plus(Clusters.promise(times, each.getKey(), 0)))
                .max(Comparator.comparingDouble(Memory::ofMany))
                .map(memory -> new Persistence(
                        Noise.ar1(clock.names().toArray(String[]::new)),
                        clock.parts().stream().map(Axes.Column::axis).toList(),
                        memory,
                        clock.hasTies(),
                        "the errors are correlated over " + Words.quoted(clock.names()),
                        imitators));
    }
}
