package occam.tribuo;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.data.Rows;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.core.glm.HeldRows;
import occam.core.stats.CrossProducts;
import occam.core.stats.SparseProducts;
import occam.core.table.RowTable;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.selection.SamplingWeights;
import occam.selection.SelectOptions;
import org.tribuo.Dataset;
import org.tribuo.Example;
import org.tribuo.Feature;
import org.tribuo.ImmutableFeatureMap;
import org.tribuo.Output;

/** A Tribuo dataset as rows. Features stand in the order of their ids, and one that an example lacks is zero. */
final class Examples<T extends Output<T>> {
    private static final int SAMPLED_CELLS = 1 << 21;
    private static final String WEIGHT = "(weight)";

    /** Below this width, or above this share of non-zero cells, the dense kernel is quick enough. */
    private static final int SPARSE_WIDTH = 200;

    private static final double SPARSE_SHARE = 0.125;

    private final List<Example<T>> examples;
    private final ImmutableFeatureMap features;
    private final List<String> names;
    private final double[] weights;

    Examples(Dataset<T> dataset) {
        if (dataset.size() == 0) {
            throw new InvalidInputException("The dataset has no examples. Check its source.");
        }
        this.examples = dataset.getData(); // the dataset's own iterator may shuffle
        // A view reports its parent's count, and deserializing makes copies of the one unknown output.
        long unknown = examples.stream()
                .filter(example ->
                        example.getOutput().equals(dataset.getOutputFactory().getUnknownOutput()))
                .count();
        if (unknown > 0) {
            throw new InvalidInputException(
                    "The output is unknown in %,d of %,d examples. Fill it in or leave them out.",
                    unknown, examples.size());
        }
        this.features = dataset.getFeatureIDMap();
        this.names = IntStream.range(0, features.size())
                .mapToObj(id -> features.get(id).getName())
                .toList();
        this.weights = examples.stream().mapToDouble(Example::getWeight).toArray();
        for (int i = 0; i < weights.length; i++) {
            Rows.requireWeight(i, weights[i]);
        }
    }

    /** Writes an example's values into a row of zeros, and returns how many of its features are known. */
    static int fill(double[] row, Example<?> example, ImmutableFeatureMap features) {
        int known = 0;
        for (Feature feature : example) {
            int id = features.getID(feature.getName());
            if (id >= 0) {
                row[id] += feature.getValue(); // hashed features may share an id
                known++;
            }
        }
        return known;
    }

    /** Returns an example's features that are not among these, and not zero. */
    static List<String> unseen(Example<?> example, ImmutableFeatureMap features) {
        List<String> names = new ArrayList<>();
        for (Feature feature : example) {
            if (feature.getValue() != 0 && features.getID(feature.getName()) < 0) {
                names.add(feature.getName());
            }
        }
        return List.copyOf(names);
    }

    /** As {@link #fill}, for an example that a model must be able to score. */
    static int read(double[] row, Example<?> example, ImmutableFeatureMap features, boolean strict) {
        if (strict && !unseen(example, features).isEmpty()) {
            throw new InvalidInputException(
                    "The example has levels or features that training did not see: %s. Correct them, or use a model that is not strict.",
                    Words.quoted(unseen(example, features)));
        }
        int known = fill(row, example, features);
        if (known == 0) {
            throw new InvalidInputException(
                    "The example has none of the features seen in training. Check their names; if all are zero, give one explicitly.");
        }
        return known;
    }

    ImmutableFeatureMap features() {
        return features;
    }

    /** Returns the outputs, in order. */
    Stream<T> outputs() {
        return examples.stream().map(Example::getOutput);
    }

    /** Returns the outputs of the examples that weigh something. */
    Stream<T> countedOutputs() {
        return examples.stream().filter(example -> example.getWeight() > 0).map(Example::getOutput);
    }

    /** Selects for classes, whose positions among the response's labels are the target. */
    Selection select(Response response, double[] target, SelectOptions options) {
        String weight = unused("weight");
        boolean weighted = Arrays.stream(weights).anyMatch(each -> each != 1);
        Layout numeric = Layout.numeric(unused("label"), names);
        double[][] rows = new double[target.length][names.size()];
        for (int i = 0; i < rows.length; i++) {
            fill(rows[i], examples.get(i), features);
        }
        Design design = weighted
                ? occam.core.data.Dataset.of(
                        new Layout(numeric.target(), numeric.terms(), List.of(Role.number(weight))),
                        rows,
                        target,
                        weights)
                : occam.core.data.Dataset.of(numeric, rows, target);
        return Occam.select(
                new HeldRows(design, response, weighted ? weight : null, Execution.DEFAULTS),
                response,
                options,
                Execution.DEFAULTS);
    }

    /** Selects for one dimension of a regression. */
    Selection select(String dimension, double[] target, SelectOptions options) {
        boolean weighted = Arrays.stream(weights).anyMatch(weight -> weight != weights[0] || weight == 0);
        boolean scalar = options.noise().equals(Noise.SCALAR);
        if (weighted && !scalar) {
            throw new InvalidInputException(
                    "The examples' weights already say how the noise varies, so noise %s cannot apply. Drop one of the two.",
                    options.noise());
        }
        Layout layout = Layout.numeric(unused(dimension), names);

        Rows.requireColumn(layout, layout.width(), target, target.length);
        if (scalar && isSparse()) {
            CrossProducts products = sparse(layout, target);
            Optional<SamplingWeights> sampling =
                    weighted ? SamplingWeights.in(sample(layout, target), WEIGHT, options) : Optional.empty();
            return Occam.select(
                    sampling.map(found -> found.counted(products)).orElse(products), options, Execution.DEFAULTS);
        }
        String weight = unused(layout.target() + " weight");
        return Occam.select(
                problem(layout.target(), target, weight),
                (weighted ? options.withNoise(Noise.weights(weight)) : options)
                        .withFamily(options.family().orElse(Family.GAUSSIAN)));
    }

    private boolean isSparse() {
        long cells = examples.stream().mapToLong(Example::size).sum();
        return names.size() >= SPARSE_WIDTH && cells <= SPARSE_SHARE * names.size() * examples.size();
    }

    /** Returns evenly spaced examples, as many as fit in 16 MB when they are dense. */
    private occam.core.data.Dataset sample(Layout layout, double[] target) {
        long step = 1 + (long) target.length * names.size() / SAMPLED_CELLS;
        int[] picked =
                IntStream.range(0, target.length).filter(i -> i % step == 0).toArray();
        double[][] rows = new double[picked.length][names.size()];
        IntStream.range(0, rows.length).forEach(i -> fill(rows[i], examples.get(picked[i]), features));
        return occam.core.data.Dataset.of(
                        layout,
                        rows,
                        Arrays.stream(picked).mapToDouble(i -> target[i]).toArray())
                .withRole(
                        Role.number(WEIGHT),
                        Arrays.stream(picked).mapToDouble(i -> weights[i]).toArray());
    }

    private SparseProducts sparse(Layout layout, double[] target) {
        SparseProducts.Builder builder = new SparseProducts.Builder(layout);
        for (int i = 0; i < target.length; i++) {
            int row = builder.addRow(i, weights[i]);
            for (Feature feature : examples.get(i)) {
                int id = features.getID(feature.getName());
                if (id >= 0) {
                    builder.add(row, id, feature.getValue());
                }
            }
            builder.add(row, layout.width(), target[i]);
        }
        return builder.build();
    }

    /** Every feature is named, so that none is set aside for looking like an identifier. */
    private Problem problem(String targetName, double[] target, String weightName) {
        List<String> columns = new ArrayList<>(names);
        columns.addAll(List.of(targetName, weightName));
        Iterable<double[]> rows = () -> IntStream.range(0, target.length)
                .mapToObj(i -> {
                    double[] row = new double[columns.size()];
                    fill(row, examples.get(i), features);
                    row[names.size()] = target[i];
                    row[names.size() + 1] = weights[i];
                    return row;
                })
                .iterator();
        return Problem.of(new RowTable(columns, rows), targetName)
                .withFeatures(names.toArray(String[]::new))
                .with("missing", "fail");
    }

    /** In Tribuo an output may share its name with a feature. */
    private String unused(String name) {
        return names.contains(name) ? unused(name + "'") : name;
    }
}
