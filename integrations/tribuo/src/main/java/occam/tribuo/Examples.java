package occam.tribuo;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.data.Rows;
import occam.core.family.Family;
import occam.core.fit.Noise;
import occam.core.stats.SparseProducts;
import occam.core.table.RowTable;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;
import org.tribuo.Dataset;
import org.tribuo.Example;
import org.tribuo.Feature;
import org.tribuo.ImmutableFeatureMap;
import org.tribuo.regression.RegressionFactory;
import org.tribuo.regression.Regressor;

/** A Tribuo dataset as rows. Features stand in the order of their ids, and one that an example lacks is zero. */
final class Examples {
    /** Below this width, or above this share of non-zero cells, the dense kernel is quick enough. */
    private static final int SPARSE_WIDTH = 200;

    private static final double SPARSE_SHARE = 0.125;

    private final List<Example<Regressor>> examples;
    private final ImmutableFeatureMap features;
    private final List<String> names;
    private final double[] weights;

    Examples(Dataset<Regressor> dataset) {
        if (dataset.size() == 0) {
            throw new InvalidInputException("The dataset has no examples. Check its source.");
        }
        this.examples = dataset.getData(); // the dataset's own iterator may shuffle
        long unknown = examples.stream().filter(Examples::isUnlabelled).count(); // a view reports its parent's count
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

    @SuppressWarnings("ReferenceEquality") // as Tribuo itself tells
    private static boolean isUnlabelled(Example<Regressor> example) {
        return example.getOutput() == RegressionFactory.UNKNOWN_REGRESSOR;
    }

    /** Writes an example's values into a row of zeros, and returns how many of its features are known. */
    static int fill(double[] row, Example<Regressor> example, ImmutableFeatureMap features) {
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

    ImmutableFeatureMap features() {
        return features;
    }

    List<String> dimensions() {
        return List.of(examples.get(0).getOutput().getNames());
    }

    Selection select(String dimension, SelectOptions options) {
        boolean weighted = Arrays.stream(weights).anyMatch(weight -> weight != weights[0] || weight == 0);
        boolean scalar = options.noise().equals(Noise.SCALAR);
        if (weighted && !scalar) {
            throw new InvalidInputException(
                    "The examples' weights already say how the noise varies, so noise %s cannot apply. Drop one of the two.",
                    options.noise());
        }
        Layout layout = Layout.numeric(unused(dimension), names);
        int at = dimensions().indexOf(dimension);
        double[] target = examples.stream()
                .mapToDouble(example -> example.getOutput().getValues()[at])
                .toArray();
        Rows.requireColumn(layout, layout.width(), target, target.length);
        if (scalar && isSparse()) {
            return Occam.select(sparse(layout, target), options, Execution.DEFAULTS);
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
