package occam.selection.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/**
 * Finds rows that lie on the line between two others, target and all, as those from SMOTE or from an interpolated series do. They hold
 * nothing that the two do not.
 */
public final class Blends implements RowCheck {
    private static final String KIND = "interpolations";

    /** SMOTE's pairs are neighbours within a rare class, so many other rows are nearer. */
    private static final int NEIGHBOURS = 192;

    /** Every row is measured against every other. */
    private static final int MOST_ROWS = 60_000;

    /** In radians. No path through a row that bends by more is straight. */
    private static final double BENT = 0.05;

    /** Paths that chance or a curve straightens bend by every amount. A true line is this many times straighter than the next. */
    private static final double GAP = 8;

    /** A target is on the line if it misses by less than this share of the ends' difference. */
    private static final double MISS = 0.02;

    /** Among so many rows, targets leave the lines this many times less often than they differ by chance. */
    private static final int TRIED = 500;

    private static final int BEYOND_CHANCE = 10;

    /** Numbers that are equal more often than this lie on a lattice, which has lines of its own. */
    private static final double COARSE = 0.01;

    /** In sd. A bend comes from its cosine, and so has half the digits. */
    private static final double EXACT = 1e-6;

    /** The rows that are left, without which all lie on one line. */
    private static final int LEAST_ENDS = 10;

    /** A path from one neighbour through a row to another, of which that share is behind the row. The row is off their line by lever × bend, to which rounding adds alike in every path. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Path(int from, int row, int to, double share, double lever, double bend, double[] direction) {
        double off() {
            return lever * bend;
        }

        boolean carries(double[] y) {
            return Math.abs(y[from] + share * (y[to] - y[from]) - y[row]) <= MISS * Math.abs(y[to] - y[from]);
        }
    }

    @Override
    public Optional<Finding> on(Scan all, Setting setting) {
        return Points.of(all, setting).flatMap(points -> among(points, setting));
    }

    private static Optional<Finding> among(Points points, Setting setting) {
        Scan all = points.all();
        Dataset rows = all.sample();
        double[] y = rows.target();
        if (!areSeen(points, y)
                || points.scores().stream().allMatch(score -> new Groups(score).chanceOfSharing() > COARSE)) {
            return Optional.empty();
        }
        int[] picks = rows.picks(TRIED);
        List<Path> lines = all.execution().map(picks.length, p -> line(points, picks[p])).stream()
                .flatMap(Optional::stream)
                .toList();
        // Where only the features were interpolated, each target is news.
        if (lines.size() * (1 - new Groups(y).chanceOfSharing())
                <= BEYOND_CHANCE
                        * (lines.stream().filter(path -> !path.carries(y)).count() + 1.0)) {
            return Optional.empty();
        }
        double rounding =
                GAP * Dense.quantile(lines.stream().mapToDouble(Path::off).toArray(), 0.5) + EXACT;
        if (y.length > MOST_ROWS) {
            return Optional.of(setting.kept(
                    "Many rows seem to be " + KIND
                            + " of others, which overstates the evidence. Analyse the table as it was before they were added.",
                    all));
        }
        int[] original = IntStream.range(0, y.length).toArray();
        for (int[] members : all.hasClasses() ? new Groups(y).members() : List.of(original.clone())) {
            // Each pass brings farther ends among the neighbours.
            int[] left = members;
            for (int before = areSeen(points.among(left), Dense.picked(y, left)) ? Integer.MAX_VALUE : 0;
                    left.length < before; ) {
                before = left.length;
                left = thinned(points, left, rounding, original);
            }
        }
        int made = points.made(original).length;
        return made > 0 && y.length - made >= LEAST_ENDS
                ? Optional.of(Copies.without(row -> original[row] != row, KIND, all, setting))
                : Optional.empty();
    }

    private static boolean areSeen(Points points, double[] y) {
        return IntStream.range(0, Points.PROBES)
                        .map(probe -> (int) ((long) probe * y.length / Points.PROBES))
                        .filter(row -> line(points, row)
                                .filter(path -> path.carries(y))
                                .isPresent())
                        .count()
                >= Points.PROBES / 8;
    }

    /** Returns those of some rows that lie between no others of them, and gives the rest originals. */
    private static int[] thinned(Points points, int[] rows, double rounding, int[] original) {
        Points some = points.among(rows);
        double[] y = Dense.picked(points.all().sample().target(), rows);
        List<Integer> ends = points.all()
                .execution()
                .map(
                        rows.length,
                        i -> paths(some, i).stream()
                                .filter(path -> path.off() < rounding && path.carries(y))
                                .findFirst()
                                .map(Path::from)
                                .orElse(i));
        IntStream.range(0, rows.length).forEach(i -> original[rows[i]] = rows[ends.get(i)]);
        return Arrays.stream(rows).filter(row -> original[row] == row).toArray();
    }

    /** Returns the straightest path through a row, if it lies on just one line. On a lattice it lies on many. */
    private static Optional<Path> line(Points points, int row) {
        List<Path> paths = paths(points, row);
        double bent = BENT * paths.stream().mapToDouble(Path::lever).max().orElse(0);
        for (int k = paths.size(); k > 0; k--) {
            if (GAP * paths.get(k - 1).off() < (k < paths.size() ? paths.get(k).off() : bent)) {
                Path best = paths.get(0);
                return paths.subList(0, k).stream()
                                .allMatch(path ->
                                        Math.abs(Vector.dot(best.direction, path.direction, best.direction.length))
                                                > Math.cos(2 * BENT))
                        ? Optional.of(best)
                        : Optional.empty();
            }
        }
        return Optional.empty();
    }

    /** Returns those that are not bent, the straightest first. */
    private static List<Path> paths(Points points, int row) {
        double[] squares = points.squares(row);
        int count = Math.min(NEIGHBOURS, squares.length - 1);
        double reach = Points.nearest(squares, count)[count];
        List<double[]> scores = points.scores();
        int[] near = IntStream.range(0, squares.length)
                .filter(i -> squares[i] > 0 && squares[i] <= reach)
                .limit(2 * NEIGHBOURS)
                .toArray();
        double[][] ways = Arrays.stream(near)
                .mapToObj(i -> Dense.tabulate(
                        scores.size(), j -> (scores.get(j)[i] - scores.get(j)[row]) / Math.sqrt(squares[i])))
                .toArray(double[][]::new);
        double[] first = Dense.tabulate(near.length, a -> ways[a][0]);
        List<Path> paths = new ArrayList<>();
        for (int a = 0; a < near.length; a++) {
            for (int b = 0; first[a] < 0 && b < near.length; b++) {
                if (Math.abs(first[a] + first[b]) < BENT && first[b] > 0) {
                    double bend = Math.sqrt(Math.max(0, 2 + 2 * Vector.dot(ways[a], ways[b], scores.size())));
                    if (bend < BENT) {
                        double share = 1 / (1 + Math.sqrt(squares[near[b]] / squares[near[a]]));
                        paths.add(new Path(
                                near[a], row, near[b], share, share * Math.sqrt(squares[near[b]]), bend, ways[b]));
                    }
                }
            }
        }
        paths.sort(Comparator.comparingDouble(Path::off));
        return paths;
    }
}
