package occam.selection.suspect;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occam.core.data.Term;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;

/** Finds numbers on which each unit has a slope of its own. Without that, the mean slope seems to rest on every row. */
public final class OwnSlopes {
    /** Fewer levels are kinds, and no sample of units. */
    static final int LEAST_UNITS = 6;

    /** With fewer rows a unit, a slope of its own only imitates a spread that grows. */
    private static final int LEAST_ROWS = 3;

    private OwnSlopes() {}

    /**
     * Returns the most promising slope of a feature in play, or of a time. A unit is that of a form which was taken, or a category that says
     * it is one or is followed over time. A product that the user asked for holds the slopes itself.
     */
    public static Optional<Suspect> in(Residuals residuals, List<Suspect> taken) {
        Axes axes = residuals.axes();
        Stream<Axes.Column> known = taken.stream()
                .filter(each -> !each.noise().effects().isEmpty())
                .map(each -> each.axes().get(0))
                .map(axis -> new Axes.Column(axis, residuals.rows()))
                .filter(unit -> !unit.saysTime());
        List<Axes.Column> units = Stream.concat(known, axes.categories.stream())
                .filter(unit -> unit.groups().count() >= LEAST_UNITS
                        && LEAST_ROWS * unit.groups().count()
                                <= residuals.rows().size())
                .toList();
        List<String> columns = residuals.rows().layout().columns();
        List<Axes.Column> numbers = axes.numbers.stream()
                .filter(x -> (residuals.features().contains(x.name()) || x.saysTime()) && columns.contains(x.name()))
                .toList();
        Set<String> products = residuals.rows().layout().terms().stream()
                .filter(Term::shrunk)
                .map(Term::name)
                .collect(Collectors.toSet());
        return units.stream()
                .flatMap(unit -> numbers.stream()
                        .filter(x -> !axes.categories.contains(unit)
                                || unit.saysUnit()
                                || (x.saysTime() && !unit.saysTime()))
                        .filter(x -> !x.name().equals(unit.name())
                                && !products.contains(unit.name() + ":" + x.name())
                                && !products.contains(x.name() + ":" + unit.name()))
                        .map(x -> weighed(unit, x, Math.log(numbers.size()), residuals)))
                .filter(suspect -> suspect.promise() > Suspect.MARGIN)
                .max(Comparator.comparingDouble(Suspect::promise));
    }

    private static Suspect weighed(Axes.Column unit, Axes.Column number, double picked, Residuals residuals) {
        Groups groups = unit.groups();
        double[] x = groups.within(number.values());
        Dense.scale(x, Math.sqrt(x.length / (Dense.squares(x) + Double.MIN_NORMAL)));
        double[] sizes = groups.sums(Dense.multiply(new double[x.length], x, x));
        double gain = Residuals.sum(residuals.beside(groups, true), all -> {
            double[] left = Arrays.stream(groups.within(all))
                    .map(r -> Math.max(-Clusters.MOST_SD, Math.min(Clusters.MOST_SD, r)))
                    .toArray();
            return Clusters.gain(
                    groups.sums(Dense.multiply(new double[x.length], x, left)),
                    sizes,
                    Dense.squares(left),
                    x.length - groups.count());
        });
        return new Suspect(
                Noise.clusters(unit.name(), number.name()),
                List.of(unit.axis(), number.axis()),
                gain - residuals.charge() - picked,
                picked,
                1,
                "each \"" + unit.name() + "\" has a slope of its own on \"" + number.name() + '"');
    }
}
