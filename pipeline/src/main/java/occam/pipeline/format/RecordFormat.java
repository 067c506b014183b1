package occam.pipeline.format;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.family.FamilyPredictor;
import occam.core.fit.Noise;
import occam.core.fit.noise.JointNoise;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.CompactPosterior;
import occam.core.predict.LinearPosterior;
import occam.core.predict.LowRankPosterior;
import occam.core.predict.NoiseLaw;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.multilevel.gate.GatedPredictor;
import org.jspecify.annotations.Nullable;

/** Writes and reads records by their components, as {@link Saved} describes. */
public final class RecordFormat {

    /** The kinds of each interface that cannot be sealed, since they lie in other packages. */
    private static final Map<Class<?>, List<Class<?>>> KINDS = Map.of(
            Predictor.class,
                    List.of(
                            LinearPosterior.class,
                            LowRankPosterior.class,
                            CompactPosterior.class,
                            PooledPredictor.class,
                            GatedPredictor.class,
                            FamilyPredictor.class),
            NoiseLaw.class,
                    Stream.of(Noise.Kind.values())
                            .<Class<?>>map(Noise.Kind::law)
                            .toList());

    /** Reflection makes these anew at each call, and a wide model has thousands of records. */
    private final Map<Class<?>, RecordComponent[]> components = new HashMap<>();

    private final Map<Class<?>, List<Class<?>>> knownKinds = new HashMap<>(KINDS);
    private final List<String> columns;
    private final List<String> roles;
    private final Map<String, Integer> columnNumbers = new HashMap<>();

    /** Takes the layout that gives the columns and roles their names. */
    public RecordFormat(Layout layout) {
        columns = layout.columns();
        roles = layout.roles().stream().map(Role::column).toList();
        columns.forEach(name -> columnNumbers.put(name, columnNumbers.size()));
    }

    /** Returns a value as JSON. If it is declared as an interface, it must be one of Occam's own kinds. */
    public JsonOut write(Object value, Class<?> declared) {
        JsonOut json = new JsonOut();
        if (declared.isInterface()) {
            if (!kinds(declared).contains(value.getClass())) {
                throw new InvalidInputException(
                        "Only Occam's own predictors can be saved, not %s.",
                        value.getClass().getName());
            }
            json.put("type", type(value.getClass()));
        }
        for (RecordComponent part : components(value.getClass())) {
            Object member = reflectively(() -> part.getAccessor().invoke(value));
            Saved.Variant variant = part.getAnnotation(Saved.Variant.class);
            if (part.isAnnotationPresent(Saved.IfAny.class) && List.of().equals(member)) {
                continue;
            }
            if (variant == null) {
                json.put(key(part), written(member, part.getGenericType(), part));
            } else if (member instanceof Optional<?> present && present.isPresent()) {
                json.put("type", variant.value())
                        .put(key(part), written(present.get(), item(part.getGenericType()), part));
            } else if (Boolean.TRUE.equals(member)) {
                json.put("type", variant.value());
            }
        }
        return json;
    }

    /** Returns a record as JSON, or null for none. */
    public @Nullable JsonOut write(@Nullable Record value) {
        return value == null ? null : write(value, value.getClass());
    }

    private @Nullable Object written(@Nullable Object value, Type type, RecordComponent part) {
        if (value instanceof List<?> items) {
            return items.stream().map(item -> written(item, item(type), part)).toList();
        }
        if (value instanceof Integer column && part.isAnnotationPresent(Saved.Column.class)) {
            return columns.get(column);
        }
        if (value instanceof Integer role && part.isAnnotationPresent(Saved.Role.class)) {
            return role == JointNoise.ROW_ROLE ? JointNoise.ROW : roles.get(role);
        }
        return value != null && type instanceof Class<?> declared && (declared.isRecord() || declared.isInterface())
                ? write(value, declared)
                : value;
    }

    /** Reads what {@link #write} gave. */
    public <T> T read(JsonIn json, Class<T> declared) {
        Class<?> kind = declared.isInterface() ? kind(json.get("type"), declared) : declared;
        RecordComponent[] parts = components(kind);
        @Nullable Object[] members = new Object[parts.length];
        for (int i = 0; i < parts.length; i++) {
            members[i] = member(json, parts[i]);
        }
        Class<?>[] types = Stream.of(parts).map(RecordComponent::getType).toArray(Class<?>[]::new);
        try {
            return Objects.requireNonNull(declared.cast(
                    reflectively(() -> kind.getDeclaredConstructor(types).newInstance(members))));
        } catch (InvalidInputException e) {
            throw json.within(e);
        }
    }

    private @Nullable Object member(JsonIn json, RecordComponent part) {
        Saved.Variant variant = part.getAnnotation(Saved.Variant.class);
        if (variant != null) {
            boolean set = json.has("type", variant.value());
            if (part.getType() == boolean.class) {
                return set;
            }
            return set ? Optional.of(value(json.get(key(part)), item(part.getGenericType()), part)) : Optional.empty();
        }
        if (part.isAnnotationPresent(Saved.IfAny.class) && !json.has(key(part))) {
            return List.of();
        }
        JsonIn member = json.get(key(part));
        return part.getType() == Double.class && member.isNull() ? null : value(member, part.getGenericType(), part);
    }

    private Object value(JsonIn json, Type type, RecordComponent part) {
        if (type instanceof ParameterizedType generic) {
            if (generic.getRawType() == Map.class) {
                return json.textByKey();
            }
            List<Object> items = json.list(item -> value(item, item(type), part));
            for (int i = 1; part.isAnnotationPresent(Saved.Increasing.class) && i < items.size(); i++) {
                if (((Number) items.get(i - 1)).doubleValue() >= ((Number) items.get(i)).doubleValue()) {
                    throw json.problem("is out of order");
                }
            }
            return items;
        }
        Class<?> declared = (Class<?>) type;
        if (declared.isEnum()) {
            return Stream.of(declared.getEnumConstants())
                    .filter(constant -> Words.spelling((Enum<?>) constant).equals(json.text()))
                    .findFirst()
                    .orElseThrow(json::unknown);
        }
        if (declared == Vector.class) {
            return Vector.of(numbers(json, item -> number(item, part)));
        }
        if (declared == Matrix.class) {
            return matrix(json, part);
        }
        return switch (declared.getSimpleName()) {
            case "String" -> json.text();
            case "boolean" -> json.flag();
            case "long" -> json.wholeNumber();
            case "int", "Integer" -> integer(json, part);
            case "double", "Double" -> number(json, part);
            default -> read(json, declared);
        };
    }

    private int integer(JsonIn json, RecordComponent part) {
        boolean column = part.isAnnotationPresent(Saved.Column.class);
        if (!column && !part.isAnnotationPresent(Saved.Role.class)) {
            return json.integer();
        }
        int number = column
                ? columnNumbers.getOrDefault(json.text(), -1)
                : json.text().equals(JointNoise.ROW) ? JointNoise.ROW_ROLE : roles.indexOf(json.text());
        if (number < 0) {
            throw json.problem("is \"" + json.text() + "\", which "
                    + (column ? "the encoding does not give" : "is not among the encoding's roles"));
        }
        return number;
    }

    private static double number(JsonIn json, RecordComponent part) {
        Saved.Positive positive = part.getAnnotation(Saved.Positive.class);
        Saved.Share share = part.getAnnotation(Saved.Share.class);
        if (positive != null) {
            return positive.orInfinite() && json.isNull() ? Double.POSITIVE_INFINITY : json.positive();
        }
        return share == null ? json.number() : json.between(share.signed() ? -1 : 0, 1);
    }

    private static double[] numbers(JsonIn json, Function<JsonIn, Double> reader) {
        return json.list(reader).stream().mapToDouble(Double::doubleValue).toArray();
    }

    private static Matrix matrix(JsonIn json, RecordComponent part) {
        double[][] rows = json.list(row -> numbers(row, JsonIn::number)).toArray(double[][]::new);
        for (int i = 0; i < rows.length; i++) {
            if (rows[i].length != rows[0].length) {
                throw json.problem("has rows of " + rows[0].length + " and of " + rows[i].length + " entries");
            }
            if (i < rows[i].length && rows[i][i] < 0 && part.isAnnotationPresent(Saved.Variances.class)) {
                throw json.problem("holds a negative variance");
            }
        }
        return Matrix.ofRows(rows);
    }

    private Class<?> kind(JsonIn type, Class<?> declared) {
        return kinds(declared).stream()
                .filter(kind -> type(kind).equals(type.text())
                        || Stream.of(components(kind))
                                .map(part -> part.getAnnotation(Saved.Variant.class))
                                .anyMatch(variant ->
                                        variant != null && variant.value().equals(type.text())))
                .findFirst()
                .orElseThrow(type::unknown);
    }

    private List<Class<?>> kinds(Class<?> declared) {
        return knownKinds.computeIfAbsent(
                declared, any -> declared.isSealed() ? List.of(declared.getPermittedSubclasses()) : List.of());
    }

    private RecordComponent[] components(Class<?> kind) {
        return components.computeIfAbsent(kind, Class::getRecordComponents);
    }

    private static String type(Class<?> kind) {
        return Objects.requireNonNull(kind.getAnnotation(Saved.class)).value();
    }

    private static String key(RecordComponent part) {
        Saved.Key key = part.getAnnotation(Saved.Key.class);
        return key == null ? part.getName() : key.value();
    }

    /** Returns what a list or an optional holds. */
    private static Type item(Type container) {
        return ((ParameterizedType) container).getActualTypeArguments()[0];
    }

    private static @Nullable Object reflectively(Callable<?> call) {
        try {
            return call.call();
        } catch (Exception e) {
            throw e.getCause() instanceof InvalidInputException refusal ? refusal : new IllegalStateException(e);
        }
    }
}
