package occam.selection;

import java.util.stream.IntStream;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;

/** The area under the ROC curve. */
public final class Auc {
    private Auc() {}

    /**
     * Returns the chance that a row of a class has a higher score for it than another row has, with ties counting half. It is the mean over the classes that the rows have, and NaN if they have only one.
     *
     * @param classes each row's class, from 0
     * @param score by row and class
     */
    public static double of(double[] classes, Matrix.Entries score) {
        Groups labels = new Groups(classes);
        return IntStream.range(0, labels.count())
                .mapToDouble(label -> {
                    Groups scores = Groups.sorted(
                            Dense.tabulate(classes.length, row -> score.get(row, (int) labels.values[label])));
                    double[] ranks = scores.ranks();
                    double mean = IntStream.range(0, classes.length)
                            .filter(row -> labels.ofRow[row] == label)
                            .mapToDouble(row -> ranks[scores.ofRow[row]])
                            .average()
                            .orElseThrow();
                    return labels.count() < 2 ? Double.NaN : 0.5 + mean / (classes.length - labels.sizes[label]);
                })
                .average()
                .orElse(Double.NaN);
    }
}
