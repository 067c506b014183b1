package occam.nd4j;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.family.Family;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.stats.Accumulator;
import occam.core.stats.Statistics;
import occam.core.table.RowTable;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.dataset.DataSet;
import org.nd4j.linalg.dataset.api.iterator.DataSetIterator;

/**
 * Training rows held by ND4J: arrays of any numeric type and order, views included, or an iterator. They are read a
 * block at a time in double precision, and never changed. A label mask gives the rows' weights.
 */
public final class Nd4jData {
    private final Batches batches;
    private final @Nullable Layout named;

    private Nd4jData(Batches batches, @Nullable Layout named) {
        this.batches = batches;
        this.named = named;
    }

    /** Takes features of shape [rows, columns], which are named x1, x2, …, and a vector of labels. */
    public static Nd4jData of(INDArray features, INDArray labels) {
        return of(new DataSet(features, labels));
    }

    /** Also takes a vector of weights, to which the rows' noise precisions are proportional. */
    public static Nd4jData of(INDArray features, INDArray labels, INDArray weights) {
        return of(new DataSet(features, labels, null, weights));
    }

    /** Takes a DataSet with one label for each row. */
    public static Nd4jData of(DataSet data) {
        return new Nd4jData(Batches.of(data), null);
    }

    /** Takes batches, after their preprocessor, which works on copies. The iterator is reset before each pass, if it can be. */
    public static Nd4jData of(DataSetIterator iterator) {
        return new Nd4jData(Batches.of(iterator), null);
    }

    /** Returns a copy whose features have these names. */
    public Nd4jData withNames(List<String> names) {
        if (batches.hasBegun()) {
            requireWidth(names);
        }
        return new Nd4jData(batches, Layout.numeric(unused("y", names), names));
    }

    /** Ranks and averages the subsets of the features, with the default options. */
    public Selection select() {
        return select(SelectOptions.DEFAULTS);
    }

    /** Ranks and averages the subsets of the features. */
    public Selection select(SelectOptions options) {
        return batches.lend(() -> {
            SelectOptions weighted = batches.isWeighted() ? options.withNoise(noise(options.noise())) : options;
            // Finding the family and checking the rows each take a pass of their own.
            return Occam.select(
                    table(),
                    batches.isRepeatable()
                            ? weighted
                            : weighted.withNoise(weighted.noise())
                                    .with("outliers", "keep")
                                    .withFamily(options.family().orElse(Family.GAUSSIAN)));
        });
    }

    /** Fits Bayesian ridge regression. */
    public Regression fit() {
        return fit(FitOptions.DEFAULTS);
    }

    /** Fits one regression, with its free hyperparameters chosen by the evidence. */
    public Regression fit(FitOptions options) {
        return batches.lend(() -> Occam.fit(
                table(),
                (batches.isRepeatable() || options.family().isPresent() ? options : options.withFamily(Family.GAUSSIAN))
                        .withNoise(noise(options.noise()))));
    }

    /**
     * Returns the rows for any of {@link Occam}'s analyses and encodings. NaN is a missing value. The weights are in the
     * column {@link #weightColumn}, and count only if the options name it.
     */
    public Problem problem() {
        return batches.lend(this::table);
    }

    private Problem table() {
        Layout layout = layout();
        List<String> columns = new ArrayList<>(layout.columns());
        columns.addAll(List.of(layout.target(), weightColumn()));
        Iterable<double[]> rows = () -> Batches.flatten(
                blocks(),
                block -> IntStream.range(0, block.size()).mapToObj(block::row).iterator());
        return Problem.of(new RowTable(columns, rows), layout.target())
                .withFeatures(layout.columns().toArray(String[]::new));
    }

    /** Returns the name of the weights in {@link #problem}, which is "weight" unless a feature has that name. */
    public String weightColumn() {
        return unused("weight", named == null ? List.of() : named.columns());
    }

    /** Returns the weighted cross-products, computed by ND4J's native BLAS. Every value must be finite. */
    public Statistics statistics() {
        return batches.lend(() -> {
            try (BlasKernel kernel = new BlasKernel(layout())) {
                Accumulator sums = new Accumulator(layout(), kernel);
                blocks().forEachRemaining(block -> block.addTo(sums));
                return sums.statistics();
            }
        });
    }

    private Layout layout() {
        return named == null ? Layout.numbered(batches.width()) : named;
    }

    private Iterator<HeapRows> blocks() {
        requireWidth(layout().columns());
        return batches.blocks();
    }

    private void requireWidth(List<String> names) {
        if (names.size() != batches.width()) {
            throw new InvalidInputException(
                    "There are %d names for %d features. Give one for each.", names.size(), batches.width());
        }
    }

    private Noise noise(Noise asked) {
        Noise weights = Noise.weights(weightColumn());
        if (batches.isWeighted() && !asked.equals(Noise.SCALAR) && !asked.equals(weights)) {
            throw new InvalidInputException(
                    "The weights already say how the noise varies, so noise %s cannot apply. Drop one of the two.",
                    asked);
        }
        return batches.isWeighted() ? weights : asked;
    }

    private static String unused(String name, List<String> taken) {
        return taken.contains(name) ? unused(name + "'", taken) : name;
    }
}
