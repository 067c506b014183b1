package occam.core.encoding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.Words;
import occam.core.data.Role;
import occam.core.encoding.ColumnSummary.Use;
import occam.core.encoding.feature.Feature;
import occam.core.table.Column;
import occam.core.table.Table;

/** Gathers what the user should hear about the columns while an encoding is learnt. */
final class ColumnNotes {
    private static final Set<Unusable> LABELLING =
            Set.of(Unusable.DATES, Unusable.IDENTIFIER, Unusable.ONLY_RARE_LEVELS, Unusable.TOO_MANY_LEVELS);

    private final Map<String, Unusable> setAside = new LinkedHashMap<>();
    private final List<String> codes = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    void setAside(String column, Unusable reason) {
        setAside.put(column, reason);
    }

    boolean isSetAside(String column) {
        return setAside.containsKey(column);
    }

    /** Returns, for each column set aside, the error for an option that names it. */
    Map<String, String> errors() {
        Map<String, String> errors = new HashMap<>();
        setAside.forEach((name, reason) -> errors.put(
                name,
                "Column \"" + name + "\" is no feature, because it was set aside: " + reason.reason + "."
                        + reason.advice));
        return errors;
    }

    void keptAsNumberThoughACode(String column) {
        codes.add(column);
        warn("Column \"" + column + "\" is used as a number, though its name suggests codes. If so, name it in"
                + " --categorical or --ignore; if not, in --numeric.");
    }

    /** Returns the columns that may label rows which belong together, yet are no categories. */
    List<String> labelling() {
        return Stream.concat(
                        setAside.keySet().stream().filter(name -> LABELLING.contains(setAside.get(name))),
                        codes.stream().filter(name -> !isSetAside(name)))
                .toList();
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    List<String> warnings() {
        List<String> all = new ArrayList<>();
        for (Unusable reason : Unusable.values()) {
            List<String> names = setAside.keySet().stream()
                    .filter(name -> setAside.get(name) == reason)
                    .toList();
            if (!names.isEmpty()) {
                all.add("Set aside " + Words.quoted(names) + ": " + reason.reason + "." + reason.advice);
            }
        }
        all.addAll(warnings);
        return all;
    }

    List<ColumnSummary> summary(Table table, Encoding encoding) {
        Map<String, ColumnSummary> byName = new HashMap<>();
        setAside.forEach((name, reason) -> put(byName, name, Use.SET_ASIDE, reason.reason));
        for (Role role : encoding.layout().roles()) {
            put(byName, role.column(), Use.ROLE, describe(role));
        }
        for (Feature feature : encoding.features()) {
            feature.input().ifPresent(input -> put(byName, input.name(), use(input.type()), feature.describe()));
        }
        put(byName, encoding.targetColumn(), Use.TARGET, encoding.logsTarget() ? "logarithm" : "");
        return table.names().stream()
                .map(name -> byName.getOrDefault(name, new ColumnSummary(name, Use.IGNORED, "", 0)))
                .toList();
    }

    private static void put(Map<String, ColumnSummary> byName, String name, Use use, String detail) {
        byName.put(name, new ColumnSummary(name, use, detail, 0));
    }

    private static String describe(Role role) {
        return switch (role.kind()) {
            case NUMBER -> "numbers";
            case LOGARITHM -> "logarithm";
            case DATE -> "dates";
            case LABEL -> String.format(Locale.ROOT, "%,d levels", role.levels().size());
        };
    }

    private static Use use(Column.Type type) {
        return type == Column.Type.NUMBER ? Use.NUMERIC : type == Column.Type.DATE ? Use.DATE : Use.CATEGORICAL;
    }
}
