package occam.experiments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import occam.core.Words;
import occam.core.encoding.EncodingOptions;
import occam.core.family.Family;
import occam.core.table.Column;
import occam.core.table.Table;
import occam.datasets.Datasets;
import occam.datasets.ReadOptions;
import occam.datasets.Tables;
import occam.datasets.synthetic.Generator;
import occam.experiments.spec.GridPoint;
import occam.experiments.spec.YamlNode;

/** Reads one entry under {@code data}. */
final class DataSpec {
    private static final List<String> SOURCES = List.of("bundled", "file", "files", "generator");

    /** A data set, and the name of the entry whose grid it belongs to. */
    record Named(String entry, Data data) {}

    private final YamlNode entry;
    private final String source;
    private final YamlNode value;

    DataSpec(YamlNode entry) {
        this.entry = entry;
        List<String> given = entry.isMapping()
                ? SOURCES.stream().filter(key -> entry.find(key).isPresent()).toList()
                : List.of("bundled");
        if (given.isEmpty()) {
            entry.entries(anyKey());
        }
        if (given.size() != 1) {
            throw entry.error("A data set needs exactly one of " + Words.quoted(SOURCES) + ".");
        }
        this.source = given.get(0);
        this.value = entry.find(source).orElse(entry);
    }

    List<Named> read() {
        if (!entry.isMapping() && value.text().contains(".")) {
            throw entry.error("A file needs its target too. Write \"{file: " + value.text() + ", target: COLUMN}\".");
        }
        return source.equals("generator") ? generated() : stored();
    }

    private List<Named> generated() {
        Generator defaults = Generator.of(value.parse(Generator.Kind::parse));
        List<String> own = defaults.optionNames();
        // A generator's "features" is their number.
        List<String> encoding = EncodingOptions.optionNames().stream()
                .filter(name -> !own.contains(name))
                .toList();
        String kind = defaults.kind().toString();
        List<Named> all = new ArrayList<>();
        for (GridPoint point : GridPoint.expand(entry, List.of(source, "samples", "splits"), join(own, encoding))) {
            Generator generator =
                    point.apply(defaults, own, (design, key, texts) -> design.with(key, String.join(",", texts)));
            int count =
                    point.parse("samples", text -> Words.count("samples", text)).orElse(1);
            String name = point.name(kind, point.varied());
            Data data = point.get("samples").orElse(entry).at(() -> Data.generated(name, generator, count));
            all.add(finish(point, kind, data, encoding));
        }
        return all;
    }

    private List<Named> stored() {
        boolean bundled = source.equals("bundled");
        List<String> reading = bundled ? List.of() : ReadOptions.DEFAULTS.names();
        List<String> options = join(List.of("target", "family"), EncodingOptions.optionNames());
        List<Named> all = new ArrayList<>();
        for (GridPoint point :
                GridPoint.expand(entry, join(List.of(source, "true-features", "splits"), reading), options)) {
            String fallback = bundled ? value.parse(Datasets::named).name() : value.text();
            List<Table> tables = bundled ? List.of(Datasets.load(fallback)) : tables(point);
            String target = point.parse("target", tables.get(0)::column)
                    .map(Column::name)
                    .or(() -> bundled ? Optional.of(Datasets.target(fallback)) : Optional.empty())
                    .orElseThrow(() -> entry.error("A file needs a \"target\": the column to predict."));
            String name = point.name(fallback, point.varied());
            Data data = Data.replicates(
                    name, tables, target, point.get("true-features").map(DataSpec::truth));
            Data typed = point.parse(
                            "family",
                            text -> text.equals("auto")
                                    ? data
                                    : data.withFamily(Words.choice("family", text, Family.class)))
                    .orElse(data);
            all.add(finish(point, fallback, typed, EncodingOptions.optionNames()));
        }
        return all;
    }

    private static Map<String, Double> truth(YamlNode node) {
        if (!node.isMapping()) {
            return Data.unweighted(Words.list(String.join(",", node.texts())));
        }
        Map<String, Double> weights = new HashMap<>();
        node.entries().forEach((name, weight) -> weights.put(name, weight.parse(text -> Words.number(name, text))));
        weights.values().removeIf(weight -> weight == 0);
        return weights;
    }

    private List<Table> tables(GridPoint point) {
        ReadOptions options = point.apply(ReadOptions.DEFAULTS, ReadOptions.DEFAULTS.names(), ReadOptions::with);
        Path path = entry.file().resolveSibling(value.text());
        List<Path> files = source.equals("files") ? matches(path) : List.of(path);
        if (files.isEmpty() || !(Files.isRegularFile(files.get(0)) || Files.isDirectory(files.get(0)))) {
            throw value.error("There is no file " + path + ". Files are found from the spec's own folder.");
        }
        List<Table> tables = new ArrayList<>();
        for (Path file : files) {
            tables.add(value.at(() -> Tables.read(file, options)));
            if (!tables.get(tables.size() - 1).names().equals(tables.get(0).names())) {
                throw value.error(file + " has other columns than " + files.get(0) + ". Replicates need the same.");
            }
        }
        return tables;
    }

    /** Puts shorter names first, so that rep9 comes before rep10, and passes over hidden files as a shell does. */
    private List<Path> matches(Path glob) {
        try (var files = Files.newDirectoryStream(glob.resolveSibling(""), "" + glob.getFileName())) {
            return StreamSupport.stream(files.spliterator(), false)
                    .filter(file -> !file.toFile().isHidden())
                    .sorted(Comparator.comparing((Path file) -> file.toString().length())
                            .thenComparing(file -> file))
                    .toList();
        } catch (IOException | PatternSyntaxException e) {
            throw value.error("Cannot list " + glob + ". Give one folder, and a pattern such as *.csv for its files.");
        }
    }

    private static Named finish(GridPoint point, String fallback, Data plain, List<String> encodingKeys) {
        Data encoded = plain.withEncoding(point.apply(EncodingOptions.DEFAULTS, encodingKeys, EncodingOptions::with));
        Data split = point.get("splits")
                .map(SpecReader::splits)
                .map(own -> point.entry().at(() -> encoded.withSplits(own)))
                .orElse(encoded);
        return new Named(
                point.baseName(fallback),
                step(point, fallback).map(split::withStep).orElse(split));
    }

    /** The grid's last key is what figures draw along, if it is a number. */
    static Optional<Data.Step> step(GridPoint point, String fallback) {
        List<String> keys = point.varied();
        if (keys.isEmpty()) {
            return Optional.empty();
        }
        String last = keys.get(keys.size() - 1);
        String text = String.join(",", point.get(last).orElseThrow().texts());
        return text.matches("-?\\d*\\.?\\d+(e-?\\d+)?")
                ? Optional.of(new Data.Step(
                        point.name(fallback, keys.subList(0, keys.size() - 1)), last, Double.parseDouble(text)))
                : Optional.empty();
    }

    /** Returns the keys of every kind of entry, to find the misspelt one when the kind is unknown. */
    private static List<String> anyKey() {
        return Stream.concat(
                        Stream.of(
                                SOURCES,
                                List.of("name", "target", "family", "samples", "splits", "grid"),
                                EncodingOptions.optionNames(),
                                ReadOptions.DEFAULTS.names()),
                        Stream.of(Generator.Kind.values())
                                .map(kind -> Generator.of(kind).optionNames()))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    private static List<String> join(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
