package occam.pipeline.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import occam.core.cells.Notation;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.Codes;
import occam.core.encoding.Encoding;
import occam.core.encoding.Extents;
import occam.core.encoding.Fill;
import occam.core.encoding.feature.Feature;

/** The "encoding" of a model file. */
public record SavedEncoding(
        String target,
        boolean logTarget,
        List<Feature> features,
        List<SavedRole> roles,
        List<SavedNotation> notations,
        List<SavedCodes> codes,
        List<Fill> fills,
        Extents extents) {
    /** The version of the format that is written. */
    public static final int VERSION = 3;

    record SavedCodes(String name, List<Double> values) {}

    record SavedRole(String name, Role.Kind type, List<String> levels) {}

    record SavedNotation(String name, String unit, Notation.Mark decimal, Notation.Order dates, boolean strays) {}

    /** Returns the saved form of an encoding. */
    public static SavedEncoding of(Encoding encoding) {
        List<SavedNotation> notations = new ArrayList<>();
        encoding.notations()
                .forEach((name, its) ->
                        notations.add(new SavedNotation(name, its.unit(), its.mark(), its.order(), its.strays())));
        List<SavedRole> roles = encoding.layout().roles().stream()
                .map(role -> new SavedRole(role.column(), role.kind(), role.levels()))
                .toList();
        List<SavedCodes> codes = new ArrayList<>();
        encoding.codes().byColumn().forEach((name, values) -> codes.add(new SavedCodes(name, values)));
        return new SavedEncoding(
                encoding.targetColumn(),
                encoding.logsTarget(),
                encoding.features(),
                roles,
                notations,
                codes,
                encoding.fills(),
                encoding.extents());
    }

    /** Reads an encoding in a version of the format.  */
    public static Encoding read(JsonIn json, int version) {
        JsonIn second = version == 1 ? fromFirstVersion(json) : json;
        SavedEncoding saved = new RecordFormat(Layout.numbered(0))
                .read(version < 3 ? fromSecondVersion(second) : second, SavedEncoding.class);
        SortedMap<String, List<Double>> codes = new TreeMap<>();
        saved.codes.forEach(its -> codes.put(its.name, its.values));
        Map<String, Notation> notations = new LinkedHashMap<>();
        saved.notations.forEach(
                its -> notations.put(its.name, new Notation(its.unit, its.decimal, its.dates, its.strays)));
        List<Role> roles = saved.roles.stream()
                .map(role -> new Role(role.name, role.type, role.levels))
                .toList();
        return new Encoding(saved.target, saved.logTarget, saved.features, roles, Map.of())
                .withNotations(notations)
                .withCodes(new Codes(codes))
                .withFills(saved.fills)
                .withExtents(saved.extents);
    }

    private static JsonIn fromSecondVersion(JsonIn json) {
        return json.with("codes", List.of())
                .with("fills", List.of())
                .with(
                        "notations",
                        json.get("notations")
                                .list(its -> its.with("strays", false).value()));
    }

    private static JsonIn fromFirstVersion(JsonIn json) {
        Map<String, List<?>> extents = new HashMap<>();
        Stream.of("means", "sd", "min", "max", "relations").forEach(key -> extents.put(key, List.of()));
        return json.with("logTarget", false).with("notations", List.of()).with("extents", extents);
    }
}
