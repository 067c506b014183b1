package occam.pipeline.format;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import occam.core.data.Layout;
import occam.core.data.Role;

/** Translates between the numbers by which predictors know columns and roles, and the names that a model file uses. */
final class Places {
    private final List<String> columns;
    private final List<String> roles;
    private final Map<String, Integer> numbers = new HashMap<>();

    Places(Layout layout) {
        this.columns = layout.columns();
        this.roles = layout.roles().stream().map(Role::column).toList();
        columns.forEach(name -> numbers.put(name, numbers.size()));
    }

    String columnName(int column) {
        return columns.get(column);
    }

    List<String> columnNames(List<Integer> numbered) {
        return numbered.stream().map(columns::get).toList();
    }

    int column(JsonIn name) {
        Integer column = numbers.get(name.text());
        if (column == null) {
            throw name.problem("is \"" + name.text() + "\", which the encoding does not give");
        }
        return column;
    }

    String roleName(int role) {
        return roles.get(role);
    }

    List<String> roleNames(List<Integer> numbered) {
        return numbered.stream().map(roles::get).toList();
    }

    int role(JsonIn name) {
        if (!roles.contains(name.text())) {
            throw name.problem("is \"" + name.text() + "\", which is not among the encoding's roles");
        }
        return roles.indexOf(name.text());
    }
}
