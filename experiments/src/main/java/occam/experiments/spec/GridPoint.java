package occam.experiments.spec;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occam.core.InvalidInputException;

/**
 * The keys of one data set or method in a spec, at one point of its grid.
 *
 * @param values every key, those from the grid included
 * @param varied the keys that came from the grid
 */
public record GridPoint(YamlNode entry, Map<String, YamlNode> values, List<String> varied) {
    private static final int MOST_GRID_POINTS = 1000;

    /**
     * Returns the entry at every point of its grid, the last key varying fastest.
     *
     * @param fixed the keys that describe the entry
     * @param options the keys that may also stand under {@code grid}
     */
    public static List<GridPoint> expand(YamlNode entry, List<String> fixed, List<String> options) {
        List<String> known = Stream.of(fixed, List.of("name", "grid"), options)
                .flatMap(List::stream)
                .distinct()
                .toList();
        Map<String, YamlNode> values = entry.isMapping() ? entry.entries(known) : Map.of();
        List<GridPoint> points = List.of(new GridPoint(entry, values, List.of()));
        YamlNode grid = values.get("grid");
        if (grid == null) {
            return points;
        }
        for (Map.Entry<String, YamlNode> axis : grid.entries(options).entrySet()) {
            List<YamlNode> items = axis.getValue().items();
            if (values.containsKey(axis.getKey())) {
                throw axis.getValue()
                        .error("\"" + axis.getKey() + "\" is set both in the grid and beside it. Keep one.");
            }
            if (points.size() * items.size() > MOST_GRID_POINTS) {
                throw grid.error("The grid has more than " + MOST_GRID_POINTS + " points. Make it coarser.");
            }
            points = points.stream()
                    .flatMap(point -> items.stream().map(item -> point.at(axis.getKey(), item)))
                    .toList();
        }
        return points;
    }

    private GridPoint at(String key, YamlNode value) {
        Map<String, YamlNode> more = new LinkedHashMap<>(values);
        more.put(key, value);
        List<String> keys = new ArrayList<>(varied);
        keys.add(key);
        return new GridPoint(entry, more, keys);
    }

    public Optional<YamlNode> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    public <T> Optional<T> parse(String key, Function<String, T> parser) {
        return get(key).map(node -> node.parse(parser));
    }

    /** Returns the entry's name without the grid's values. */
    public String baseName(String otherwise) {
        return get("name").map(YamlNode::text).orElse(otherwise);
    }

    /** Returns the name followed by the values of these keys of the grid. */
    public String name(String otherwise, List<String> keys) {
        return baseName(otherwise)
                + keys.stream()
                        .map(key -> " " + key + "="
                                + String.join(",", get(key).orElseThrow().texts()))
                        .collect(Collectors.joining());
    }

    /** Sets each of the named options that is present, in the spec's order. */
    public <T> T apply(T defaults, Collection<String> names, Setter<T> setter) {
        T result = defaults;
        for (Map.Entry<String, YamlNode> option : values.entrySet()) {
            if (names.contains(option.getKey())) {
                YamlNode node = option.getValue();
                List<String> texts = node.texts();
                try {
                    result = setter.with(result, option.getKey(), texts);
                } catch (InvalidInputException e) {
                    boolean meantGrid = node.isList() && !varied.contains(option.getKey());
                    throw node.error(InvalidInputException.flagMessage(e)
                            + (meantGrid ? " To try each value, put it under \"grid:\"." : ""));
                }
            }
        }
        return result;
    }

    /** Sets an option to a list of values. */
    public interface Setter<T> {
        T with(T options, String option, List<String> texts);
    }
}
