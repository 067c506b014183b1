package occam.selection.suspect;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Words;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;

/** Finds errors that nearby places share. Without them, any feature that changes smoothly over the map seems to matter. */
final class Places {
    private static final List<Pattern> COORDINATES = Stream.of(
                    "lat|latitude|north(ing)?|utm[ _.-]?[ny]|y[ _.-]?coord(inate)?",
                    "lon|long|lng|longitude|east(ing)?|utm[ _.-]?[ex]|x[ _.-]?coord(inate)?")
            .map(Axes::named)
            .toList();

    /** Fewer places are clusters. */
    private static final int LEAST_PLACES = 30;

    /** The rows and columns of a field trial have at least so many. */
    private static final int LEAST_STEPS = 10;

    /** With fewer points than this share of the rows, two numbers are more likely some clusters' features. */
    private static final double APART = 0.9;

    private Places() {}

    static boolean areNamed(List<String> columns) {
        return COORDINATES.stream().allMatch(name -> columns.stream().anyMatch(name.asPredicate()));
    }

    /** Judges the residuals by the cells that the two coordinates' bins make. */
    static Optional<Suspect> in(Residuals residuals) {
        List<Axes.Column> named = COORDINATES.stream()
                .flatMap(name -> residuals.axes().numbers.stream()
                        .filter(column -> name.matcher(column.name()).find()
                                && column.groups().count() >= LEAST_PLACES)
                        .limit(1))
                .toList();
        return (named.size() == 2 ? Stream.of(named) : unnamed(residuals))
                .map(both -> {
                    List<String> names = both.stream().map(Axes.Column::name).toList();
                    return Clusters.smooth(
                                    Noise.field(names.get(0), names.get(1)),
                                    both,
                                    Crossings.cells(
                                            Groups.binned(both.get(0).values()),
                                            Groups.binned(both.get(1).values())),
                                    0,
                                    "the errors of nearby rows in " + Words.quoted(names) + " are correlated",
                                    residuals)
                            .charged(named.size() == 2 ? 0 : residuals.charge() + Suspect.MARGIN);
                })
                .max(Comparator.comparingDouble(Suspect::promise));
    }

    /** Two numbers side by side are coordinates too, if a feature of the model changes over them as no sum of two curves does. */
    private static Stream<List<Axes.Column>> unnamed(Residuals residuals) {
        List<Axes.Column> numbers =
                residuals.axes().numbers.stream().limit(Clock.MOST_NUMBERS).toList();
        List<Groups> bins =
                numbers.stream().map(column -> Groups.binned(column.values())).toList();
        Crossings crossings = new Crossings(residuals);
        return IntStream.range(1, numbers.size())
                .filter(j -> crossings.followed(bins.get(j - 1), bins.get(j)).isPresent())
                .mapToObj(j -> numbers.subList(j - 1, j + 1))
                .filter(both -> both.stream().allMatch(column -> column.groups().count() >= LEAST_STEPS)
                        && Crossings.cells(both.get(0).groups(), both.get(1).groups())
                                        .count()
                                > APART * residuals.rows().size());
    }
}
