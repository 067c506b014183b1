package occam.pipeline.format;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.cells.Notation;
import occam.core.data.Role;
import occam.core.encoding.Encoding;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.encoding.feature.ProductFeature;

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
                        encoding.features().stream().map(EncodingFormat::write).toList())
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
                        json.get("features").list(EncodingFormat::feature),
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
        Notation.Mark mark = switch (json.get("decimal").text()) {
            case "unknown" -> Notation.Mark.UNKNOWN;
            case "point" -> Notation.Mark.POINT;
            case "comma" -> Notation.Mark.COMMA;
            default -> throw json.get("decimal").unknown();
        };
        Notation.Order order = switch (json.get("dates").text()) {
            case "unknown" -> Notation.Order.UNKNOWN;
            case "day-first" -> Notation.Order.DAY_FIRST;
            case "month-first" -> Notation.Order.MONTH_FIRST;
            case "year-first" -> Notation.Order.YEAR_FIRST;
            default -> throw json.get("dates").unknown();
        };
        return new Notation(json.get("unit").text(), mark, order);
    }

    private static JsonOut write(Feature feature) {
        JsonOut json = new JsonOut().put("name", feature.name());
        if (feature instanceof NumericFeature numeric) {
            return json.put("type", numeric.date() ? "date" : "number")
                    .put("fill", numeric.fill())
                    .put("flagged", numeric.flagged());
        }
        if (feature instanceof CategoricalFeature category) {
            return json.put("type", "category")
                    .put("levels", category.levels())
                    .put("pooled", category.pooled())
                    .put("shares", category.shares())
                    .put("baseline", category.baseline())
                    .put("imputed", category.imputed())
                    .put("flagged", category.flagged());
        }
        ProductFeature product = (ProductFeature) feature;
        return json.put("type", "product")
                .put("parents", product.parents())
                .put(
                        "columns",
                        product.columns().stream().map(EncodingFormat::write).toList());
    }

    private static Feature feature(JsonIn json) {
        String name = json.get("name").text();
        String type = json.get("type").text();
        return switch (type) {
            case "number", "date" ->
                new NumericFeature(
                        name,
                        type.equals("date"),
                        json.get("fill").isNull() ? null : json.get("fill").number(),
                        json.get("flagged").flag());
            case "category" ->
                new CategoricalFeature(
                        name,
                        json.get("levels").list(JsonIn::text),
                        json.get("pooled").list(JsonIn::text),
                        json.get("shares").list(JsonIn::probability),
                        json.get("baseline").flag(),
                        json.get("imputed").flag(),
                        json.get("flagged").flag());
            case "product" ->
                new ProductFeature(
                        name,
                        json.get("parents").list(JsonIn::text),
                        json.get("columns").list(EncodingFormat::monomial));
            default -> throw json.get("type").unknown();
        };
    }

    private static JsonOut write(ProductFeature.Monomial monomial) {
        List<JsonOut> factors = monomial.factors().stream()
                .map(factor -> new JsonOut()
                        .put("column", factor.column())
                        .put("centre", factor.centre())
                        .put("power", factor.power()))
                .toList();
        return new JsonOut().put("name", monomial.name()).put("factors", factors);
    }

    private static ProductFeature.Monomial monomial(JsonIn json) {
        List<ProductFeature.Factor> factors = json.get("factors")
                .list(factor -> new ProductFeature.Factor(
                        factor.get("column").text(),
                        factor.get("centre").number(),
                        factor.get("power").integer()));
        return new ProductFeature.Monomial(json.get("name").text(), factors);
    }

    private static JsonOut write(Role role) {
        String type = switch (role.kind()) {
            case NUMBER -> "number";
            case DATE -> "date";
            case LABEL -> "label";
        };
        return new JsonOut().put("name", role.column()).put("type", type).put("levels", role.levels());
    }

    private static Role role(JsonIn json) {
        Role.Kind kind = switch (json.get("type").text()) {
            case "number" -> Role.Kind.NUMBER;
            case "date" -> Role.Kind.DATE;
            case "label" -> Role.Kind.LABEL;
            default -> throw json.get("type").unknown();
        };
        return new Role(json.get("name").text(), kind, json.get("levels").list(JsonIn::text));
    }
}
