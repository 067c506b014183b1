package occam.selection.suspect;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occam.core.Words;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;

/** Finds errors that nearby places share. Without them, any feature that changes smoothly over the map seems to matter. */
final class Places {
    private static final List<Pattern> COORDINATES = Stream.of(
                    "lat|latitude|northing|y[ _.-]?coord(inate)?",
                    "lon|long|lng|longitude|easting|x[ _.-]?coord(inate)?")
            .map(Axes::named)
            .toList();

    /** Fewer places are clusters. */
    private static final int LEAST_PLACES = 30;

    private Places() {}

    /** Judges the residuals by the cells that the two coordinates' bins make. */
    static Optional<Suspect> in(Residuals residuals) {
        List<Axes.Column> both = COORDINATES.stream()
                .flatMap(name -> residuals.axes().numbers.stream()
                        .filter(column -> name.matcher(column.name()).find()
                                && column.groups().count() >= LEAST_PLACES)
                        .limit(1))
                .toList();
        if (both.size() < 2) {
            return Optional.empty();
        }
        Groups north = Groups.binned(both.get(0).values());
        Groups east = Groups.binned(both.get(1).values());
        Groups cells =
                new Groups(Dense.tabulate(north.ofRow.length, i -> north.ofRow[i] * east.count() + east.ofRow[i]));
        List<String> names = both.stream().map(Axes.Column::name).toList();
        return Optional.of(Clusters.smooth(
                Noise.field(names.get(0), names.get(1)),
                both,
                cells,
                0,
                "the errors of nearby rows in " + Words.quoted(names) + " are correlated",
                residuals));
    }
}
