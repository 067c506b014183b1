package occam.selection.check;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;

/**
 * The rows as points, among which some may have been made from others.
 *
 * @param scores some numbers that seldom repeat, in units of their sd
 */
record Points(Scan all, List<double[]> scores) {
    /** So many rows are looked at first, and an eighth of them must seem made. */
    static final int PROBES = 24;

    /** In fewer dimensions rows are often close by chance, and more add little. */
    private static final int LEAST_COLUMNS = 3;

    private static final int MOST_COLUMNS = 8;

    /** Returns none unless the rows are held, and no effects tie them already. */
    static Optional<Points> of(Scan all, RowCheck.Setting setting) {
        Dataset rows = all.sample();
        if (!all.isWhole() || !setting.effects().isEmpty()) {
            return Optional.empty();
        }
        int[] picks = rows.picks(PROBES);
        List<double[]> scores = IntStream.range(0, rows.layout().width())
                .filter(j -> 2 * new Groups(Dense.picked(rows.column(j), picks)).count() > picks.length)
                .limit(MOST_COLUMNS)
                .mapToObj(j -> Dense.scale(rows.column(j).clone(), 1 / sd(all, j)))
                .toList();
        return scores.size() < LEAST_COLUMNS ? Optional.empty() : Optional.of(new Points(all, scores));
    }

    /** Returns the points of some rows, numbered again. */
    Points among(int[] rows) {
        return new Points(
                all, scores.stream().map(score -> Dense.picked(score, rows)).toList());
    }

    static double sd(Scan all, int column) {
        return Math.sqrt(all.products().centred(column, column) / all.products().totalWeight());
    }

    /** Returns every row's squared distance from one. */
    double[] squares(int row) {
        double[] squares = new double[scores.get(0).length];
        for (double[] score : scores) {
            double own = score[row];
            for (int i = 0; i < squares.length; i++) {
                squares[i] += (score[i] - own) * (score[i] - own);
            }
        }
        return squares;
    }

    /** Returns the smallest of those: the row's own and so many more. */
    static double[] nearest(double[] squares, int count) {
        Largest nearest = new Largest(-1, count + 1);
        nearest.add(squares);
        return Dense.scale(nearest.values(), -1);
    }

    /** Returns the rows that have another for their original. It is none if they are harmless, or if a label ties them: that is a cluster, which the noise allows for without losing any. */
    int[] made(int[] original) {
        Dataset rows = all.sample();
        int[] made = IntStream.range(0, original.length)
                .filter(row -> original[row] != row)
                .toArray();
        return made.length < Copies.HARMLESS * rows.size()
                        || all.labels().values().stream().anyMatch(label -> {
                            IntPredicate tied = row -> label.applyAsDouble(rows.sourceRow(row))
                                    == label.applyAsDouble(rows.sourceRow(original[row]));
                            return 2 * Arrays.stream(made).filter(tied).count() > made.length;
                        })
                ? new int[0]
                : made;
    }
}
