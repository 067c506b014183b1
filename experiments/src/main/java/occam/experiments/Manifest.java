package occam.experiments;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.pipeline.model.Provenance;

/** Everything that decides an experiment's results, with every default spelled out, and the files that it wrote. */
record Manifest(ObjectNode root) {
    private static final String FORMAT = "occam-experiment";
    private static final List<String> DECISIVE = List.of("occam", "seed", "metrics", "findings", "data", "methods");
    private static final ObjectMapper JSON = new ObjectMapper();

    static Manifest of(Plan plan) {
        Experiment experiment = plan.experiment();
        ObjectNode root = JSON.createObjectNode()
                .put("format", FORMAT)
                .put("title", experiment.title())
                .put("occam", Provenance.currentVersion())
                .put("java", Runtime.version().toString())
                .put("system", System.getProperty("os.name") + " " + System.getProperty("os.arch"))
                .put("seed", Long.toString(experiment.seed()))
                .put("reference", plan.reference());
        texts(root.putArray("metrics"), experiment.metrics());
        texts(root.putArray("findings"), experiment.findings());
        ArrayNode data = root.putArray("data");
        plan.data().forEach(set -> describe(set, data.addObject()));
        ArrayNode methods = root.putArray("methods");
        experiment.methods().forEach(method -> describe(method, methods.addObject()));
        return new Manifest(root.put("cells", plan.cells().size()));
    }

    /** Returns the manifest in a file, or nothing if the file is something else. */
    static Optional<Manifest> read(Path file) throws IOException {
        try {
            return JSON.readTree(Files.readAllBytes(file)) instanceof ObjectNode root
                            && root.path("format").asText().equals(FORMAT)
                    ? Optional.of(new Manifest(root))
                    : Optional.empty();
        } catch (JsonProcessingException e) {
            return Optional.empty();
        }
    }

    /** Returns the decisive parts in which the other differs. */
    List<String> differences(Manifest other) {
        return DECISIVE.stream()
                .filter(part -> !root.path(part).equals(other.root.path(part)))
                .map(part -> part.equals("occam") ? "version of Occam" : part.equals("data") ? "data or splits" : part)
                .toList();
    }

    String fingerprint() {
        Sha256 hash = new Sha256();
        DECISIVE.forEach(part -> hash.add(root.path(part).toString().getBytes(StandardCharsets.UTF_8)));
        return hash.finish().substring(0, 16);
    }

    List<String> files() {
        return root.path("files").valueStream().map(JsonNode::asText).toList();
    }

    String toJson(Collection<String> files, boolean finished) {
        ObjectNode copy = root.deepCopy().put("finished", finished);
        texts(copy.putArray("files"), files);
        return copy.toPrettyString() + "\n";
    }

    private static void describe(PreparedData set, ObjectNode node) {
        node.put("name", set.name());
        set.data().describe().forEach(node::put);
        node.put("sha256", set.sha256);
        if (set.data().isGenerated()) {
            texts(
                    node.putArray("seeds"),
                    IntStream.rangeClosed(1, set.data().samples())
                            .mapToObj(set::sampleSeed)
                            .toList());
        }
        set.data().encoding.describe().forEach(node.putObject("encoding")::put);
        set.splits.describe().forEach(node.putObject("splits")::put);
    }

    private static void describe(Contender method, ObjectNode node) {
        Class<?> type = method.method().getClass();
        // A lambda's own name differs from run to run.
        node.put("name", method.name()).put("class", (type.isHidden() ? type.getNestHost() : type).getName());
        ObjectNode options = node.putObject("options");
        new TreeMap<>(method.method().describe())
                .forEach((option, text) -> options.put(option, Contender.withMatrixFiles(text, Manifest::hashed)));
        new TreeMap<>(method.encoding()).forEach(node.putObject("encoding")::put);
        texts(node.putArray("data"), method.data());
    }

    /** A matrix counts by its contents, wherever its file is. */
    private static String hashed(String name) {
        Path file = Path.of(name);
        try {
            return file.getFileName() + " sha256="
                    + new Sha256().add(Files.readAllBytes(file)).finish();
        } catch (IOException e) {
            throw new InvalidInputException("Cannot read the matrix in %s. Check its name.", file);
        }
    }

    private static void texts(ArrayNode array, Collection<?> values) {
        values.forEach(value -> array.add(value.toString()));
    }
}
