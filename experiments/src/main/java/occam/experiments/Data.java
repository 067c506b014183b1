package occam.experiments;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.Require;
import occam.core.encoding.EncodingOptions;
import occam.core.table.Table;
import occam.datasets.Datasets;
import occam.datasets.synthetic.Generator;
import occam.datasets.synthetic.Sample;

/** One data set of an experiment: a table, or a generator of samples. It is immutable. */
public final class Data {
    /** Rows, and the true features if they are known. */
    record Drawn(Table table, Optional<List<String>> truth) {}

    /**
     * A data set's place in a grid over one numeric option, along which figures draw lines.
     *
     * @param series the name that the data sets on one line share
     * @param option what varies along it
     * @param value this data set's value of that
     */
    public record Step(String series, String option, double value) {}

    private sealed interface Origin {}

    private record Given(Table table, String target, Optional<List<String>> truth) implements Origin {}

    private record Generated(Generator generator, int samples) implements Origin {}

    private final String name;
    private final Origin origin;
    private final EncodingOptions encoding;
    private final Optional<Splits> splits;
    private final Optional<Step> step;

    private Data(String name, Origin origin, EncodingOptions encoding, Optional<Splits> splits, Optional<Step> step) {
        this.name = name;
        this.origin = origin;
        this.encoding = encoding;
        this.splits = splits;
        this.step = step;
    }

    private Data(String name, Origin origin) {
        this(name, origin, EncodingOptions.DEFAULTS, Optional.empty(), Optional.empty());
    }

    /** Returns a table whose true features are unknown. An experiment reads it into memory. */
    public static Data of(String name, Table table, String target) {
        return new Data(name, new Given(table, target, Optional.empty()));
    }

    /** Returns a table whose true features are known, so that it has a precision and a recall. */
    public static Data of(String name, Table table, String target, List<String> trueFeatures) {
        return new Data(name, new Given(table, target, Optional.of(List.copyOf(trueFeatures))));
    }

    /** Returns a data set that comes with Occam. */
    public static Data bundled(String name) {
        return of(name, Datasets.load(name), Datasets.target(name));
    }

    /** Returns independent samples from a generator, each with a truth of its own. */
    public static Data generated(String name, Generator generator, int samples) {
        return new Data(name, new Generated(generator, Require.atLeast("samples", samples, 1)));
    }

    /** Returns a copy that every method encodes in this way, unless it has options of its own. */
    public Data withEncoding(EncodingOptions options) {
        return new Data(name, origin, options, splits, step);
    }

    /** Returns a copy that is split in this way, whatever the experiment's other data sets use. */
    public Data withSplits(Splits own) {
        return new Data(name, origin, encoding, Optional.of(own), step);
    }

    /** Returns the name that results give it. */
    public String name() {
        return name;
    }

    /** Returns a copy that figures draw as one point of a line. */
    public Data withStep(Step place) {
        return new Data(name, origin, encoding, splits, Optional.of(place));
    }

    Optional<Step> step() {
        return step;
    }

    EncodingOptions encoding() {
        return encoding;
    }

    Optional<Splits> splits() {
        return splits;
    }

    String target() {
        return origin instanceof Given given ? given.target : "y";
    }

    boolean isGenerated() {
        return origin instanceof Generated;
    }

    int samples() {
        return origin instanceof Generated generated ? generated.samples : 1;
    }

    Drawn draw(long seed) {
        if (origin instanceof Given given) {
            return new Drawn(given.table, given.truth);
        }
        Sample sample = ((Generated) origin).generator.generate(seed);
        return new Drawn(sample.table(), Optional.of(sample.truth().features()));
    }

    /** Returns everything but the rows that decides the results. */
    Map<String, String> describe() {
        Map<String, String> options = new LinkedHashMap<>();
        if (origin instanceof Generated generated) {
            options.put("generator", generated.generator.kind().toString());
            options.putAll(generated.generator.describe());
            options.put("samples", Integer.toString(generated.samples));
        } else if (origin instanceof Given given) {
            options.put("target", given.target);
            given.truth.ifPresent(features -> options.put("true-features", String.join(",", features)));
        }
        return options;
    }
}
