package occam.pipeline.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.cells.Notation;
import occam.core.data.Role;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.Feature;

/** The "encoding" of a model file. */
public final class EncodingFormat {
    private EncodingFormat() {}

    /** Returns an encoding as JSON. */
    public static JsonOut write(Encoding encoding) {
        List<Role> roles = encoding.layout().roles();
        return new JsonOut()
                .put("target", encoding.layout().target())
                .put(
                        "features",
                        encoding.features().stream()
                                .map(feature -> RecordFormat.PLAIN.write(feature, Feature.class))
                                .toList())
                .put("roles", roles.stream().map(EncodingFormat::write).toList())
                .put(
                        "notations",
                        encoding.notations().entrySet().stream()
                                .map(column -> write(column.getKey(), column.getValue()))
                                .toList());
    }

    /** Reads what {@link #write} gave in a version of the format. The first had no notations. */
    public static Encoding read(JsonIn json, int version) {
        Map<String, Notation> notations = new LinkedHashMap<>();
        if (version > 1) {
            for (JsonIn column : json.get("notations").list(item -> item)) {
                notations.put(column.get("name").text(), notation(column));
            }
        }
        return new Encoding(
                        json.get("target").text(),
                        json.get("features").list(feature -> RecordFormat.PLAIN.read(feature, Feature.class)),
                        json.get("roles").list(EncodingFormat::role))
                .withNotations(notations);
    }

    private static JsonOut write(String name, Notation notation) {
        return new JsonOut()
                .put("name", name)
                .put("unit", notation.unit())
                .put("decimal", notation.mark())
                .put("dates", notation.order());
    }

    private static Notation notation(JsonIn json) {
        return new Notation(
                json.get("unit").text(),
                json.get("decimal").choice(Notation.Mark.class),
                json.get("dates").choice(Notation.Order.class));
    }

    private static JsonOut write(Role role) {

        return new JsonOut().put("name", role.column()).put("type", role.kind()).put("levels", role.levels());
    }

    private static Role role(JsonIn json) {
        Role.Kind kind = json.get("type").choice(Role.Kind.class);
        return new Role(json.get("name").text(), kind, json.get("levels").list(JsonIn::text));
    }
}
