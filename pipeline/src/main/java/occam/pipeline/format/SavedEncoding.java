package occam.pipeline.format;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.cells.Notation;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.Feature;

/** The "encoding" of a model file. */
public record SavedEncoding(
        String target, List<Feature> features, List<SavedRole> roles, List<SavedNotation> notations) {
    record SavedRole(String name, Role.Kind type, List<String> levels) {}

    record SavedNotation(String name, String unit, Notation.Mark decimal, Notation.Order dates) {}

    /** Returns the saved form of an encoding. */
    public static SavedEncoding of(Encoding encoding) {
        List<SavedNotation> notations = new ArrayList<>();
        encoding.notations()
                .forEach((name, its) -> notations.add(new SavedNotation(name, its.unit(), its.mark(), its.order())));
        List<SavedRole> roles = encoding.layout().roles().stream()
                .map(role -> new SavedRole(role.column(), role.kind(), role.levels()))
                .toList();
        return new SavedEncoding(encoding.layout().target(), encoding.features(), roles, notations);
    }

    /** Reads an encoding in a version of the format. The first had no notations. */
    public static Encoding read(JsonIn json, int version) {
        SavedEncoding saved = new RecordFormat(Layout.numbered(0))
                .read(version == 1 ? json.with("notations", List.of()) : json, SavedEncoding.class);
        Map<String, Notation> notations = new LinkedHashMap<>();
        saved.notations.forEach(its -> notations.put(its.name, new Notation(its.unit, its.decimal, its.dates)));
        List<Role> roles = saved.roles.stream()
                .map(role -> new Role(role.name, role.type, role.levels))
                .toList();
        return new Encoding(saved.target, saved.features, roles).withNotations(notations);
    }
}
