package occam.experiments;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.encoding.EncodingOptions;
import occam.experiments.method.Method;
import occam.experiments.spec.GridPoint;
import occam.experiments.spec.YamlNode;

/** Turns a YAML spec into an experiment. Every error has its line. */
final class SpecReader {
    private static final List<String> KEYS =
            List.of("title", "seed", "data", "methods", "splits", "metrics", "findings", "reference");

    private static final String FILE_PREFIX = "matrix:";

    private final Path file;
    private final Methods known;
    /** The data sets that each name stands for: an entry's name stands for its whole grid. */
    private final Map<String, List<String>> dataNames = new LinkedHashMap<>();

    private Experiment experiment = Experiment.titled("");

    private SpecReader(Path file, Methods known) {
        this.file = file;
        this.known = known;
    }

    /** Reads a spec that may name these methods. */
    static Experiment read(Path file, Methods known) {
        return new SpecReader(file, known).read();
    }

    private Experiment read() {
        YamlNode root = YamlNode.read(file);
        GridPoint spec = new GridPoint(root, root.entries(KEYS), List.of());
        experiment =
                Experiment.titled(spec.get("title").map(YamlNode::text).orElse(Objects.toString(file.getFileName())));
        spec.get("seed")
                .ifPresent(node -> experiment = experiment.withSeed(node.parse(t -> Words.wholeNumber("seed", t))));
        spec.get("splits").ifPresent(node -> experiment = experiment.withSplits(splits(node)));
        spec.get("metrics")
                .ifPresent(node -> experiment =
                        experiment.withMetrics(choices(node, Metric::parse).toArray(Metric[]::new)));
        spec.get("findings")
                .ifPresent(node -> experiment =
                        experiment.withFindings(choices(node, Finding::parse).toArray(Finding[]::new)));
        required(spec, "data").items().forEach(this::addData);
        required(spec, "methods").items().forEach(this::addMethods);
        spec.get("reference").ifPresent(node -> experiment = node.parse(experiment::withReference));
        return experiment;
    }

    /** Reads a kind alone, or keys in which the kind defaults to {@code k-fold}. */
    static Splits splits(YamlNode node) {
        Optional<YamlNode> kind = node.isMapping() ? value(node, "kind") : Optional.of(node);
        Splits defaults =
                Splits.of(kind.map(k -> k.parse(text -> Words.choice("kind of splits", text, Splits.Kind.class)))
                        .orElse(Splits.Kind.K_FOLD));
        if (!node.isMapping()) {
            return defaults;
        }
        List<String> keys = Stream.concat(Stream.of("kind"), defaults.optionNames().stream())
                .toList();
        return new GridPoint(node, node.entries(keys), List.of())
                .apply(
                        defaults,
                        defaults.optionNames(),
                        (splits, key, texts) -> splits.with(key, String.join(",", texts)));
    }

    private void addData(YamlNode entry) {
        for (DataSpec.Named named : new DataSpec(entry).read()) {
            experiment = entry.at(() -> experiment.withData(named.data()));
            for (String name : List.of(named.entry(), named.data().name())) {
                dataNames
                        .computeIfAbsent(name, unused -> new ArrayList<>())
                        .add(named.data().name());
            }
        }
    }

    private void addMethods(YamlNode entry) {
        String key = entry.isMapping() && value(entry, "command").isPresent() ? "command" : "method";
        YamlNode named = entry.isMapping() ? value(entry, key).orElseThrow(() -> withoutMethod(entry)) : entry;
        List<String> words = named.items().stream().map(YamlNode::text).toList();
        boolean outside = key.equals("command");
        Method method =
                outside ? named.at(() -> known.program(words, file.resolveSibling(""))) : named.parse(known::named);
        String fallback = outside ? String.join(" ", words) : named.text().replaceFirst(".*[.$]", "");
        List<String> options = options(method).toList();
        for (GridPoint point : GridPoint.expand(entry, List.of(key, "data"), options)) {
            List<String> data = point.get("data").stream()
                    .flatMap(node -> choices(node, set -> Words.resolve("data set", set, dataNames.keySet())))
                    .flatMap(set -> dataNames.getOrDefault(set, List.of()).stream())
                    .distinct()
                    .toList();
            String name = point.name(fallback, point.varied());
            Contender contender = point.apply(
                    new Contender(name, method, Map.of(), data, DataSpec.step(point, fallback)),
                    options,
                    (own, option, texts) -> own.with(
                            option, texts.stream().map(this::withFilesFound).toList()));
            experiment = entry.at(() -> experiment.withMethod(contender));
        }
    }

    private InvalidInputException withoutMethod(YamlNode entry) {
        Stream<String> options = known.names().stream().map(known::named).flatMap(SpecReader::options);
        entry.entries(Stream.of(Stream.of("method", "command", "name", "data", "grid"), options, known.names().stream())
                .flatMap(keys -> keys)
                .distinct()
                .toList());
        return entry.error("A method with options needs the key \"method\", as in \"{method: lasso, folds: 5}\".");
    }

    /** An option that the command line repeats may have several values with semicolons between them. */
    private String withFilesFound(String text) {
        return Stream.of(text.split(";", -1)).map(this::fromSpecFolder).collect(Collectors.joining(";"));
    }

    private String fromSpecFolder(String option) {
        if (!option.startsWith(FILE_PREFIX)) {
            return option;
        }
        Path matrix = file.resolveSibling(option.substring(FILE_PREFIX.length()));
        if (!Files.isRegularFile(matrix)) {
            throw new InvalidInputException("There is no file %s. Files are found from the spec's own folder.", matrix);
        }
        return FILE_PREFIX + matrix;
    }

    private static Stream<String> options(Method method) {
        return Stream.concat(method.optionNames().stream(), EncodingOptions.optionNames().stream());
    }

    private static Optional<YamlNode> value(YamlNode mapping, String key) {
        return mapping.entries().entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(key))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** Reads a list, or one line with commas. */
    private static <T> Stream<T> choices(YamlNode node, Function<String, T> parser) {
        return node.isList()
                ? node.items().stream().map(item -> item.parse(parser))
                : Words.list(node.text()).stream().map(word -> node.at(() -> parser.apply(word)));
    }

    private static YamlNode required(GridPoint spec, String key) {
        return spec.get(key).orElseThrow(() -> spec.entry().error("The spec has no \"" + key + "\". Add it."));
    }
}
