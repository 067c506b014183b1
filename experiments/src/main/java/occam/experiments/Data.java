package occam.experiments;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import occam.core.encoding.EncodingOptions;
import occam.core.family.Family;
import occam.core.table.Table;
import occam.datasets.Datasets;
import occam.datasets.synthetic.Generator;
import occam.datasets.synthetic.Sample;

/** One data set of an experiment: a table, replicate tables, or a generator of samples. It is immutable. */
public final class Data {
    /** Rows, the true features with their coefficients or NaN if they are known, and any regime of each row. */
    record Drawn(Table table, Optional<Map<String, Double>> truth, List<Integer> regimes) {}

    /**
     * A data set's or a method's place in a grid over one numeric option, along which figures draw lines.
     *
     * @param series the name that those on one line share
     * @param option what varies along it
     * @param value this one's value of that
     */
    public record Step(String series, String option, double value) {}

    /** Where the rows come from: how to draw a sample by its number and seed, and all else that decides results. */
    private record Origin(
            String target, int samples, BiFunction<Integer, Long, Drawn> draw, Map<String, String> options) {}

    private final String name;
    private final Origin origin;
    final EncodingOptions encoding;
    final Optional<Splits> splits;
    final Optional<Step> step;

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
        return replicates(name, List.of(table), target, Optional.empty());
    }

    /** Returns a table whose true features are known, so that it has a precision and a recall. */
    public static Data of(String name, Table table, String target, List<String> trueFeatures) {
        return replicates(name, List.of(table), target, Optional.of(unweighted(trueFeatures)));
    }

    /** Returns independent samples with the same columns, and any known truth: the coefficients that are not zero. */
    public static Data replicates(String name, List<Table> tables, String target, Optional<Map<String, Double>> truth) {
        Optional<Map<String, Double>> known = truth.map(TreeMap::new);
        List<Drawn> all =
                tables.stream().map(table -> new Drawn(table, known, List.of())).toList();
        Map<String, String> options = new LinkedHashMap<>(Map.of("target", target));
        known.ifPresent(
                weights -> options.put("true-features", weights.toString().replace("=NaN", "")));
        Require.atLeast("The number of tables", all.size(), 1);
        return new Data(name, new Origin(target, all.size(), (sample, seed) -> all.get(sample - 1), options));
    }

    static Map<String, Double> unweighted(List<String> features) {
        return features.stream().distinct().collect(Collectors.toMap(feature -> feature, feature -> Double.NaN));
    }

    /** Returns a data set that comes with Occam. */
    public static Data bundled(String name) {
        return of(name, Datasets.load(name), Datasets.target(name));
    }

    /** Returns independent samples from a generator, each with a truth of its own. */
    public static Data generated(String name, Generator generator, int samples) {
        Map<String, String> options =
                new LinkedHashMap<>(Map.of("generator", generator.kind().toString()));
        options.putAll(generator.describe());
        options.put("samples", Integer.toString(Require.atLeast("samples", samples, 1)));
        BiFunction<Integer, Long, Drawn> draw = (number, seed) -> {
            Sample sample = generator.generate(seed);
            return new Drawn(
                    sample.table(),
                    Optional.of(sample.coefficients()),
                    sample.truth().regimes());
        };
        Data data = new Data(name, new Origin("y", samples, draw, options));
        boolean tested = !"0".equals(options.get("test-rows"));
        return tested ? data.withSplits(Splits.of(Splits.Kind.TEST_SET).withColumn("test")) : data;
    }

    /** Returns a copy that every method encodes in this way, unless it has options of its own. */
    public Data withEncoding(EncodingOptions options) {
        return new Data(name, origin, options, splits, step);
    }

    /** Returns a copy that is split in this way, whatever the experiment's other data sets use. */
    public Data withSplits(Splits own) {
        if (own.kind() != Splits.Kind.TEST_SET && !"0".equals(origin.options.getOrDefault("test-rows", "0"))) {
            throw new InvalidInputException("\"test-rows\" take the place of \"splits\". Remove one of them.");
        }
        return new Data(name, origin, encoding, Optional.of(own), step);
    }

    /** Returns a copy whose target has this family. Otherwise text, or a column of 0 and 1, is classes, and the rest Gaussian. */
    public Data withFamily(Family family) {
        Map<String, String> options = new LinkedHashMap<>(origin.options);
        options.put("family", family.toString());
        return new Data(name, new Origin(origin.target, origin.samples, origin.draw, options), encoding, splits, step);
    }

    Optional<Family> family() {
        return Optional.ofNullable(origin.options.get("family"))
                .map(text -> Words.choice("family", text, Family.class));
    }

    /** Returns the name that results give it. */
    public String name() {
        return name;
    }

    /** Returns a copy that figures draw as one point of a line. */
    public Data withStep(Step place) {
        return new Data(name, origin, encoding, splits, Optional.of(place));
    }

    String target() {
        return origin.target;
    }

    boolean isGenerated() {
        return origin.options.containsKey("generator");
    }

    int samples() {
        return origin.samples;
    }

    Drawn draw(int sample, long seed) {
        return origin.draw.apply(sample, seed);
    }

    Map<String, String> describe() {
        return origin.options;
    }
}
