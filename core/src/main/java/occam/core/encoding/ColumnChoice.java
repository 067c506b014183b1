package occam.core.encoding;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import occam.core.InvalidInputException;
import occam.core.data.Role;
import occam.core.table.Column;
import occam.core.table.Table;

/** What the options ask of each column, judged from the header alone. */
final class ColumnChoice {

    final String target;
    final Levels levels;

    /** Under the table's own names, each column once. */
    final List<Role> roles;

    private final Set<String> features;
    private final Set<String> categorical;
    private final Set<String> numeric;
    private final Set<String> spared;

    /** The columns that enter by their logarithms. */
    final Set<String> logged;

    /** The columns whose curves were asked for by name. */
    final Set<String> curved;

    /** The columns that may become features, in the table's order, with the type to read each as. */
    final List<Column> candidates = new ArrayList<>();

    ColumnChoice(
            Table table,
            String target,
            List<Role> roles,
            Collection<String> alsoFeatures,
            Levels levels,
            EncodingOptions options) {
        this.levels = options.minLevelRows() > 0 ? Levels.POOLED : levels;

        Names names = new Names("column", table.names());
        this.target = names.resolve(target);
        this.roles = resolve(roles, names, table);
        this.features = names.resolveAll(options.features());
        this.categorical = names.resolveAll(options.categorical());
        this.numeric = names.resolveAll(options.numeric());
        Set<String> ignored = names.resolveAll(options.ignore());
        requireUsableTarget(table.column(this.target).type(), ignored);
        this.spared = names.resolveAll(List.copyOf(alsoFeatures));
        Set<String> withRole = this.roles.stream()
                .map(Role::column)
                .filter(name -> !spared.contains(name))
                .collect(Collectors.toSet());
        for (Column column : table.columns()) {
            String name = column.name();
            boolean wanted = features.isEmpty() ? !withRole.contains(name) : features.contains(name);
            if (wanted && !name.equals(this.target) && !ignored.contains(name)) {
                candidates.add(retyped(column));
            }
        }
        this.curved = names.resolveAll(options.curves());
        this.logged = names.resolveAll(options.log());
        for (String name : logged) {
            Column column = retyped(table.column(name));
            if (column.type() != Column.Type.NUMBER) {
                throw new InvalidInputException(
                        "Column \"%s\" is not read as numbers, so it has no logarithm. Take it out of --log.", name);
            }
            if (!candidates.contains(column)
                    && this.roles.stream()
                            .anyMatch(role -> role.column().equals(name) && role.kind() != Role.Kind.LOGARITHM)) {
                throw new InvalidInputException(
                        "--log is for the target, features and an offset, but \"%s\" weighs, groups or orders the rows. Take it out of --log.",
                        name);
            }
        }
    }

    /** Returns whether the user asked for this column by name, so that it is not set aside on suspicion. */
    boolean named(String column) {
        return features.contains(column)
                || categorical.contains(column)
                || numeric.contains(column)
                || logged.contains(column)
                || curved.contains(column);
    }

    /** Returns whether the column is a feature with every level and flag, whatever role it has too. */
    boolean isKeptWhole(String column) {
        return spared.contains(column);
    }

    private Column retyped(Column column) {
        String name = column.name();
        if (categorical.contains(name) && numeric.contains(name)) {
            throw new InvalidInputException(
                    "Column \"%s\" is in both --categorical and --numeric. Take it out of one.", name);
        }
        if (numeric.contains(name) && column.type() == Column.Type.LABEL) {
            return new Column(name, Column.Type.NUMBER);
        }
        return categorical.contains(name) ? new Column(name, Column.Type.LABEL) : column;
    }

    private List<Role> resolve(List<Role> asked, Names names, Table table) {
        Map<String, Role> resolved = new LinkedHashMap<>();
        for (Role role : asked) {
            String name = names.resolve(role.column());
            if (name.equals(target)) {
                throw new InvalidInputException(
                        "Column \"%s\" is the target, so it cannot also weigh, group or order the rows.", name);
            }
            boolean dated =
                    role.kind() == Role.Kind.NUMBER && table.column(name).type() == Column.Type.DATE;
            Role.Kind kind = dated ? Role.Kind.DATE : role.kind();
            Role earlier = resolved.put(name, new Role(name, kind, List.of()));
            if (earlier != null && earlier.kind() != kind) {
                throw new InvalidInputException(
                        "Column \"%s\" is asked for both as a number and as a label. Copy it under another name.",
                        name);
            }
        }
        return List.copyOf(resolved.values());
    }

    private void requireUsableTarget(Column.Type type, Set<String> ignored) {
        if (features.contains(target) || ignored.contains(target) || categorical.contains(target)) {
            String option =
                    features.contains(target) ? "features" : ignored.contains(target) ? "ignore" : "categorical";
            throw new InvalidInputException("Column \"%s\" is the target. Take it out of --%s.", target, option);
        }

        if (type != Column.Type.NUMBER) {
            throw new InvalidInputException(
                    "The target \"%s\" holds %s, but a regression predicts numbers. Choose another --target, or code"
                            + " it as numbers.",
                    target, type == Column.Type.DATE ? "dates" : "text or nothing");
        }
    }
}
