package occam.pipeline.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import occam.core.encoding.Encoder;
import occam.core.encoding.Encoding;
import occam.core.encoding.Extents;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.encoding.feature.UnseenLabels;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.table.Cells;
import org.jspecify.annotations.Nullable;

/** What makes a new row's forecast doubtful: cells that had to be guessed, and values far from those of training. */
final class Doubts {
    /** Three-point Gauss–Hermite quadrature, in standard deviations from the mean, which is exact for squares too. */
    private static final double[] NODES = {0, -Math.sqrt(3), Math.sqrt(3)};

    private static final double[] WEIGHTS = {2.0 / 3, 1.0 / 6, 1.0 / 6};

    private final Encoding encoding;
    private final Extents extents;
    private final Encoder encoder;
    private final int[] needed;
    /** The features that read the encoder's first inputs. */
    private final List<Feature> features = new ArrayList<>();
    /** The encoded column of each of them that is a number, or −1. */
    private final int[] places;

    /** Takes an encoder of the needed columns without any role. */
    Doubts(Encoding encoding, Encoder encoder, int[] needed) {
        this.encoding = encoding;
        this.extents = encoding.extents();
        this.encoder = encoder;
        this.needed = needed;
        Map<String, Integer> terms = new HashMap<>();
        encoding.features().forEach(feature -> terms.put(feature.name(), terms.size()));
        this.places = new int[encoder.inputs().size()];
        for (int input = 0; input < places.length; input++) {
            int term =
                    Objects.requireNonNull(terms.get(encoder.inputs().get(input).name()));
            features.add(encoding.features().get(term));
            places[input] = features.get(input) instanceof NumericFeature
                    ? encoding.layout().columnsOf(term)[0]
                    : -1;
        }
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
                names.add(features.get(input).name());
            }
        }
        return names == null ? List.of() : names;
    }

    private boolean isMissing(Cells cells, int input, int row) {
        return places[input] >= 0 ? Double.isNaN(cells.numbers(input)[row]) : cells.text(input)[row] == null;
    }

    /**
     * Returns what adds to a forecast the error of having guessed a row's missing cells and unseen levels. Each cell brings
     * the spread of the mean forecast over its column's values in training. How the cells are correlated is not known, so
     * their standard deviations are added, which is an upper bound, as far as the target's own variance allows.
     */
    UnaryOperator<Distribution> guessing(Cells cells, int row, Set<String> unseen, ToDoubleFunction<double[]> mean) {
        double shift = 0;
        double spreads = 0;
        double variances = 0;
        for (int input = 0; extents.known() && input < places.length; input++) {
            Feature feature = features.get(input);
            if (isMissing(cells, input, row) || unseen.contains(feature.name())) {
                double[] weights = feature instanceof CategoricalFeature category
                        ? category.shares().stream().mapToDouble(share -> share).toArray()
                        : WEIGHTS;
                double[] means = means(varied(cells, row, input, weights.length), mean);
                double centre = Vector.dot(weights, means, means.length);
                double variance = IntStream.range(0, means.length)
                        .mapToDouble(i -> weights[i] * Math.pow(means[i] - centre, 2))
                        .sum();
                // A curve's mean is not its value at the mean. A flag that was trained has learnt the difference.
                shift += feature instanceof NumericFeature number && !number.flagged() ? centre - means[0] : 0;
                spreads += Math.sqrt(variance);
                variances += variance;
            }
        }
        return variances == 0 ? UnaryOperator.identity() : adding(shift, variances, spreads * spreads);
    }

    private UnaryOperator<Distribution> adding(double shift, double independent, double bound) {
        double total = Math.pow(extents.sd().get(encoding.layout().width()), 2);
        return forecast -> Lines.moved(forecast, shift, Math.min(bound, Math.max(independent, total)));
    }

    /** Returns copies of a row in which one input runs through its levels, or through the nodes. */
    private Cells varied(Cells cells, int row, int input, int count) {
        Object[] columns = new Object[places.length];
        for (int j = 0; j < columns.length; j++) {
            if (places[j] >= 0) {
                double[] numbers = new double[count];
                for (int i = 0; i < count; i++) {
                    numbers[i] = j == input
                            ? extents.means().get(places[j])
                                    + NODES[i] * extents.sd().get(places[j])
                            : cells.numbers(j)[row];
                }
                columns[j] = numbers;
            } else {
                @Nullable String[] labels = new String[count];
                for (int i = 0; i < count; i++) {
                    labels[i] = j == input && features.get(j) instanceof CategoricalFeature category
                            ? (i < category.levels().size()
                                    ? category.levels().get(i)
                                    : category.pooled().get(0))
                            : cells.text(j)[row];
                }
                columns[j] = labels;
            }
        }
        return new Cells(0, count, columns, List.of());
    }

    private double[] means(Cells cells, ToDoubleFunction<double[]> mean) {
        double[][] columns =
                encoder.encode(cells, IntStream.range(0, cells.size()).toArray(), new UnseenLabels());
        double[] row = new double[encoding.layout().width()];
        double[] means = new double[cells.size()];
        for (int i = 0; i < means.length; i++) {
            for (int column : needed) {
                row[column] = columns[column][i];
            }
            means[i] = mean.applyAsDouble(row);
        }
        return means;
    }
}
