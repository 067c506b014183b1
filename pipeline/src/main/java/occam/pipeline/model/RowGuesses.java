package occam.pipeline.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.encoding.Encoder;
import occam.core.encoding.Encoding;
import occam.core.encoding.Extents;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.LookupFeature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.encoding.feature.UnseenLabels;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.table.Cells;
import org.jspecify.annotations.Nullable;

/** What makes a new row's forecast doubtful: cells that had to be guessed, and values far from those of training. */
final class RowGuesses {
    /** Three-point Gauss–Hermite quadrature, in standard deviations from the mean, which is exact for squares too. */
    private static final double[] NODES = {0, -Math.sqrt(3), Math.sqrt(3)};

    private static final double[] WEIGHTS = {2.0 / 3, 1.0 / 6, 1.0 / 6};

    private final Encoding encoding;
    private final Extents extents;
    private final Encoder encoder;
    private final Set<Integer> needed;
    /** The features that read the encoder's first inputs. */
    private final List<Feature> features;
    /** The first encoded column of each of them. */
    private final int[] firsts;
    /** The same for those that are numbers, and otherwise −1. */
    private final int[] places;

    private final MissingNumbers numbers;

    /** Takes the encoded columns that the model reads. */
    RowGuesses(Encoding encoding, Set<Integer> needed) {
        this.encoding = encoding;
        this.extents = encoding.extents();
        this.encoder = encoding.encoder(needed, List.of());
        this.needed = needed;

        this.features = encoder.readers();
        this.firsts = features.stream()
                .mapToInt(feature -> encoding.layout().columnsOf(feature.name())[0])
                .toArray();
        this.places = IntStream.range(0, firsts.length)
                .map(input -> features.get(input) instanceof NumericFeature ? firsts[input] : -1)
                .toArray();
        this.numbers = new MissingNumbers(extents, places);
    }

    /** Returns the columns in which a row has no value. */
    List<String> missing(Cells cells, int row) {
        return named(input -> isMissing(cells, input, row));
    }

    /** Returns the columns in which an encoded row is far outside the training rows. */
    List<String> outside(IntToDoubleFunction row) {
        return named(input -> extents.known()
                && places[input] >= 0
                && extents.isFar(places[input], row.applyAsDouble(places[input])));
    }

    private List<String> named(IntPredicate test) {
        List<String> names = null;
        for (int input = 0; input < places.length; input++) {
            if (test.test(input)) {
                names = names == null ? new ArrayList<>() : names;
                names.add(encoder.inputs().get(input).name());
            }
        }
        return names == null ? List.of() : names;
    }

    private boolean isMissing(Cells cells, int input, int row) {
        return places[input] >= 0 ? Double.isNaN(cells.numbers(input)[row]) : cells.text(input)[row] == null;
    }

    /**
     * A row as it is scored.
     *
     * @param features its encoded columns, if they differ from those that the encoding alone gave
     * @param shift the mean of the error of having guessed
     * @param variance its variance
     * @param unknown the variance of the effects of levels that training did not see
     */
    record Guess(Optional<double[]> features, double shift, double variance, double unknown) {
        static final Guess NONE = new Guess(Optional.empty(), 0, 0, 0);
    }

    /**
     * Guesses a row's missing cells and unseen levels. Their error is the spread of the mean forecast over the values
     * that they might have. How categories go with other columns is not known, so the standard deviation from each is
     * added to that from the numbers, which is an upper bound, as far as the target's own variance allows.
     */
    Guess guess(Cells cells, int row, Set<String> unseen, ToDoubleFunction<double[]> mean) {
        if (!extents.known() || (unseen.isEmpty() && missing(cells, row).isEmpty())) {
            return Guess.NONE;
        }
        double[] values = Dense.tabulate(places.length, j -> places[j] < 0 ? 0 : cells.numbers(j)[row]);
        @Nullable String[] labels = new String[places.length];
        Arrays.setAll(labels, j -> places[j] < 0 ? cells.text(j)[row] : null);
        double shift = 0;
        double variances = 0;
        for (Map<Integer, Double> change : numbers.fill(values)) {
            Matrix.Entries atNodes = (i, j) -> !change.containsKey(j)
                    ? values[j]
                    : (Double.isNaN(values[j]) ? numbers.mean(j) : values[j]) + NODES[i] * change.getOrDefault(j, 0.0);
            double[] means = means(encoded(NODES.length, atNodes, (i, j) -> labels[j]), mean);
            variances += variance(WEIGHTS, means);
            // A curve's mean is not its value at the mean. A flag that was trained has learnt the difference.
            boolean flagged = change.keySet().stream()
                    .anyMatch(j -> features.get(j) instanceof NumericFeature number && number.flagged());
            shift += flagged ? 0 : Vector.dot(WEIGHTS, means, means.length) - means[0];
        }
        double spreads = Math.sqrt(variances);
        double[] guessed = encoded(1, (i, j) -> values[j], (i, j) -> labels[j])[0];
        double unknown = 0;
        for (int input = 0; input < places.length; input++) {
            if (features.get(input) instanceof LookupFeature && guessed[firsts[input]] == 0) {
                double[] moved = guessed.clone();
                moved[firsts[input]] = extents.sd().get(firsts[input]);
                unknown += Math.pow(mean.applyAsDouble(moved) - mean.applyAsDouble(guessed), 2);
            }
            if (features.get(input) instanceof CategoricalFeature category
                    && (labels[input] == null || unseen.contains(category.name()))) {
                int varied = input;
                List<String> levels = Stream.concat(
                                category.levels().stream(),
                                category.pooled().stream().limit(1))
                        .toList();
                double[] shares =
                        category.shares().stream().mapToDouble(share -> share).toArray();
                double[][] atLevels =
                        encoded(shares.length, (i, j) -> values[j], (i, j) -> j == varied ? levels.get(i) : labels[j]);
                double variance = variance(shares, means(atLevels, mean));
                spreads += Math.sqrt(variance);
                variances += variance;
            }
        }
        double total = Math.pow(extents.sd().get(encoding.layout().width()), 2);
        return new Guess(
                Optional.of(guessed),
                shift,
                unknown + Math.min(spreads * spreads, Math.max(variances, total)),
                unknown);
    }

    private static double[] means(double[][] rows, ToDoubleFunction<double[]> mean) {
        return Arrays.stream(rows).mapToDouble(mean).toArray();
    }

    private static double variance(double[] weights, double[] values) {
        double centre = Vector.dot(weights, values, values.length);
        return IntStream.range(0, values.length)
                .mapToDouble(i -> weights[i] * Math.pow(values[i] - centre, 2))
                .sum();
    }

    /** Returns the encoded columns of so many rows, whose cells are given by row and input. */
    private double[][] encoded(int count, Matrix.Entries number, BiFunction<Integer, Integer, @Nullable String> label) {
        Object[] cells = new Object[places.length];
        Arrays.setAll(
                cells,
                j -> places[j] >= 0
                        ? Dense.tabulate(count, i -> number.get(i, j))
                        : IntStream.range(0, count)
                                .mapToObj(i -> label.apply(i, j))
                                .toArray(String[]::new));
        double[][] columns = encoder.encode(
                new Cells(0, count, cells, List.of()), IntStream.range(0, count).toArray(), new UnseenLabels());
        double[][] rows = new double[count][encoding.layout().width()];
        for (int column : needed) {
            for (int i = 0; i < count; i++) {
                rows[i][column] = columns[column][i];
            }
        }
        return rows;
    }
}
