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
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Seeds;
import occam.core.Words;
import occam.core.encoding.EncodingOptions;
import occam.experiments.method.Method;
import occam.experiments.spec.GridPoint;
import occam.experiments.spec.YamlNode;

/** Turns a YAML spec into an experiment. Every error has its line. */
final class SpecReader {
    private static final List<String> KEYS =
            List.of("title", "seed", "data", "methods", "splits", "metrics", "findings", "reference");

    private final Path file;
    private final Methods known;
    /** The data sets that each name stands for: an entry's name stands for its whole grid. */
    private final Map<String, List<String>> dataNames = new LinkedHashMap<>();

    private Experiment experiment;

    private SpecReader(Path file, Methods known, Experiment settings) {
        this.file = file;
        this.known = known;
        this.experiment = settings;
    }

    /** Reads a spec that may name these methods. */
    static Experiment read(Path file, Methods known) {
        YamlNode root = YamlNode.read(file);
        GridPoint spec = new GridPoint(root, root.entries(KEYS), List.of());
        Experiment settings = new Experiment(
                spec.parse("title", text -> text).orElse(Objects.toString(file.getFileName())),
                spec.parse("seed", text -> Words.wholeNumber("seed", text)).orElse(Seeds.DEFAULT),
                List.of(),
                List.of(),
                spec.get("splits").map(SpecReader::splits).orElse(Splits.DEFAULTS),
                spec.get("metrics")
                        .map(node -> choices(node, Metric::parse).toList())
                        .orElse(Experiment.USUAL_METRICS),
                spec.get("findings")
                        .map(node -> choices(node, Finding::parse).toList())
                        .orElse(List.of()),
                Optional.empty());
        SpecReader reader = new SpecReader(file, known, settings);
        required(spec, "data").items().forEach(reader::addData);
        required(spec, "methods").items().forEach(reader::addMethods);
        return spec.parse("reference", reader.experiment::withReference).orElse(reader.experiment);
    }

    /** Reads a kind alone, or keys in which the kind defaults to {@code k-fold}. */
    static Splits splits(YamlNode node) {
        Optional<YamlNode> kind = node.isMapping() ? node.find("kind") : Optional.of(node);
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
        String key = entry.find("command").isPresent() ? "command" : "method";
        YamlNode named = entry.isMapping() ? entry.find(key).orElseThrow(() -> withoutMethod(entry)) : entry;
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
                    this::withOption);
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

    private Contender withOption(Contender method, String option, List<String> texts) {
        return method.with(
                option,
                texts.stream()
                        .map(text -> Contender.withMatrixFiles(text, this::fromSpecFolder))
                        .toList());
    }

    private String fromSpecFolder(String name) {
        Path matrix = file.resolveSibling(name);
        if (!Files.isRegularFile(matrix)) {
            throw new InvalidInputException("There is no file %s. Files are found from the spec's own folder.", matrix);
        }
        return matrix.toString();
    }

    private static Stream<String> options(Method method) {
        return Stream.concat(method.optionNames().stream(), EncodingOptions.optionNames().stream());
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
