package occam.tribuo;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.data.Rows;
import occam.core.fit.Noise;
import occam.core.table.Column;
import occam.core.table.SparseTable;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.selection.SelectOptions;
import org.tribuo.Dataset;
import org.tribuo.Example;
import org.tribuo.Feature;
import org.tribuo.ImmutableFeatureMap;
import org.tribuo.Output;

/** A Tribuo dataset as rows. Features stand in the order of their ids, and one that an example lacks is zero. */
final class Examples<T extends Output<T>> {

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

    /** Selects for one dimension of a regression, or for classes whose positions among these labels are the target. */
    Selection select(String name, double[] target, List<String> labels, SelectOptions options) {
        boolean weighted = Arrays.stream(weights).anyMatch(weight -> weight != weights[0] || weight == 0);
        if (weighted && !options.noise().equals(Noise.SCALAR)) {
            throw new InvalidInputException(
                    "The examples' weights already say how the noise varies, so noise %s cannot apply. Drop one of the two.",
                    options.noise());
        }
        String targetName = unused(name);
        String weight = unused(targetName + " weight");
        List<Column> columns = Stream.concat(names.stream(), Stream.of(targetName, weight))
                .map(column -> new Column(column, Column.Type.NUMBER))
                .toList();
        List<SparseTable.Row> rows = IntStream.range(0, target.length)
                .mapToObj(i -> row(examples.get(i), target[i], weights[i]))
                .toList();
        // Every feature is named, so that none is set aside for looking like an identifier.
        return Occam.select(
                Problem.of(SparseTable.of(columns, rows), targetName)
                        .withFeatures(names.toArray(String[]::new))
                        .with("missing", "fail"),
                labels,
                weighted ? options.withNoise(Noise.weights(weight)) : options);
    }

    private SparseTable.Row row(Example<T> example, double target, double weight) {
        int[] places = new int[example.size() + 2];
        double[] values = new double[places.length];
        int count = 0;
        for (Feature feature : example) {
            places[count] = features.getID(feature.getName());
            values[count] = feature.getValue();
            count += places[count] < 0 ? 0 : 1;
        }
        places[count] = names.size();
        values[count++] = target;
        places[count] = names.size() + 1;
        values[count++] = weight;
        return new SparseTable.Row(Arrays.copyOf(places, count), Arrays.copyOf(values, count));
    }

    /** In Tribuo an output may share its name with a feature. */
    private String unused(String name) {
        return names.contains(name) ? unused(name + "'") : name;
    }
}
