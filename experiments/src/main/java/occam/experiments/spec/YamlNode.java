package occam.experiments.spec;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import occam.core.InvalidInputException;
import occam.core.Words;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A part of a spec that knows its line. Values stay as they were typed, so a column named {@code no} is no boolean. */
public record YamlNode(Path file, Node node) {
    private static final long MOST_BYTES = 1 << 20;

    public static YamlNode read(Path file) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        try {
            if (Files.size(file) > MOST_BYTES) {
                throw new InvalidInputException("%s is larger than 1 MB, so it is no spec. Give a YAML file.", file);
            }
            Node root = new Yaml(options).compose(new StringReader(Files.readString(file)));
            if (root == null) {
                throw new InvalidInputException("%s is empty. A spec needs \"data\" and \"methods\".", file);
            }
            return new YamlNode(file, root);
        } catch (MarkedYAMLException e) {
            throw new InvalidInputException(
                    "%s, line %d: This is not valid YAML: %s. Check the indentation, and quote text that holds : or #.",
                    file, e.getProblemMark().getLine() + 1, e.getProblem());
        } catch (NoSuchFileException e) {
            throw new InvalidInputException("There is no spec %s. Check its name.", file);
        } catch (CharacterCodingException e) {
            throw new InvalidInputException("%s is not UTF-8 text. Save it as UTF-8.", file);
        } catch (IOException | YAMLException e) {
            throw new InvalidInputException("Cannot read the spec %s: %s", file, e.getMessage());
        }
    }

    public boolean isMapping() {
        return node instanceof MappingNode;
    }

    public boolean isList() {
        return node instanceof SequenceNode;
    }

    public String text() {
        if (!(node instanceof ScalarNode scalar)) {
            throw error("Expected one value here, not a list or keys.");
        }
        if (scalar.getValue().isBlank()) {
            throw error("The value is missing. Give one, or remove the key.");
        }
        return scalar.getValue().strip();
    }

    /** Returns a list's entries. Anything else counts as a list of one. */
    public List<YamlNode> items() {
        if (!(node instanceof SequenceNode list)) {
            return List.of(this);
        }
        if (list.getValue().isEmpty()) {
            throw error("The list is empty. Fill it in, or remove the key.");
        }
        return list.getValue().stream().map(item -> new YamlNode(file, item)).toList();
    }

    /** Returns a list's entries as text, and each entry of a mapping as {@code key=a,b}. */
    public List<String> texts() {
        if (isMapping()) {
            return entries().entrySet().stream()
                    .map(entry -> entry.getKey() + "="
                            + String.join(",", entry.getValue().words()))
                    .toList();
        }
        return words();
    }

    private List<String> words() {
        return node instanceof SequenceNode list && list.getValue().isEmpty()
                ? List.of()
                : items().stream().map(YamlNode::text).toList();
    }

    /** Returns the value of a key in any letter case, if this is a mapping that has it. */
    public Optional<YamlNode> find(String key) {
        Map<String, YamlNode> all = isMapping() ? entries() : Map.of();
        return all.keySet().stream().filter(key::equalsIgnoreCase).findFirst().map(all::get);
    }

    /** Returns a mapping's entries, whatever their keys. */
    public Map<String, YamlNode> entries() {
        return entries(YamlNode::text);
    }

    /** Returns a mapping's entries, or fails at the first key that is not known, with the nearest that is. */
    public Map<String, YamlNode> entries(Collection<String> known) {
        return entries(key -> key.parse(text -> Words.resolve("key", text, known)));
    }

    private Map<String, YamlNode> entries(Function<YamlNode, String> name) {
        if (!(node instanceof MappingNode mapping)) {
            throw error("Expected keys with values here, as in \"key: value\".");
        }
        Map<String, YamlNode> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            YamlNode key = new YamlNode(file, entry.getKeyNode());
            if (entries.put(name.apply(key), new YamlNode(file, entry.getValueNode())) != null) {
                throw key.error("The key \"" + key.text() + "\" is given twice. Keep one.");
            }
        }
        return entries;
    }

    public <T> T parse(Function<String, T> parser) {
        String text = text();
        return at(() -> parser.apply(text));
    }

    /** Does the work, and gives any error this line. The work must not read other nodes, whose errors have their own. */
    public <T> T at(Supplier<T> work) {
        try {
            return work.get();
        } catch (InvalidInputException e) {
            throw error(InvalidInputException.flagMessage(e));
        }
    }

    public InvalidInputException error(String message) {
        return new InvalidInputException(
                "%s, line %d: %s", file, node.getStartMark().getLine() + 1, message);
    }
}
