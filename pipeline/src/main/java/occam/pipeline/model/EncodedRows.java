package occam.pipeline.model;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.data.Rows;
import occam.core.encoding.Encoder;
import occam.core.encoding.feature.UnseenLabels;
import occam.core.linalg.Dense;
import occam.core.table.Cells;
import org.jspecify.annotations.Nullable;

/** Consecutive new rows in encoded form, each with the reason why it cannot be used, if any. It is for one thread. */
final class EncodedRows {
    /** The batch that these rows are part of, and where they start in it. */
    final Cells cells;

    final int first;
    final UnseenLabels unseen = new UnseenLabels();
    private final Layout layout;
    private final int inputs;
    private final int[] needed;
    private final double[][] columns;
    private final @Nullable String[] problems;
    private final boolean[] unreadable;
    private final double[] features;

    EncodedRows(Layout layout, Encoder encoder, int[] needed, Set<Integer> requiredRoles, Cells cells, int[] rows) {

        this.layout = layout;
        this.inputs = encoder.inputs().size();
        this.needed = needed;
        this.cells = cells;
        this.first = rows[0];
        this.problems = new String[rows.length];
        this.unreadable = new boolean[rows.length];
        this.features = new double[layout.width()];
        this.columns = encoder.encode(cells, rows, unseen);
        for (Cells.Fault fault : cells.faults()) {
            int row = fault.row() - first;
            if (row >= 0 && row < rows.length && !unreadable[row]) {
                problems[row] = fault.message();
                unreadable[row] = true;
            }
        }
        for (int column : needed) {
            noteGaps(column);
        }
        for (int role = 0; role < layout.roles().size(); role++) {
            if (requiredRoles.contains(role) && layout.roles().get(role).kind() != Role.Kind.LABEL) {
                noteGaps(layout.width() + 1 + role);
            }
        }
    }

    /** Training refuses a value that is too large to square, and a forecast's variance would overflow on it. */
    static boolean isUsable(double value) {
        return Double.isFinite(value * value);
    }

    int size() {
        return problems.length;
    }

    Optional<String> problem(int row) {
        return Optional.ofNullable(problems[row]);
    }

    Map<String, String> unseen(int row) {
        return unseen.inRow(first + row);
    }

    /** Fails at the first row that cannot be used or, if {@code strict}, has an unseen level. */
    EncodedRows requireUsable(boolean strict) {
        for (int row = 0; row < size(); row++) {
            if (problems[row] != null) {
                throw new InvalidInputException("%s", problem(row).orElseThrow());
            }
            if (strict && !unseen(row).isEmpty()) {
                Map.Entry<String, String> label =
                        unseen(row).entrySet().iterator().next();
                throw new InvalidInputException(
                        "Column \"%s\", data row %d: \"%s\" is a level unseen in training, which strict mode refuses."
                                + " Spell it as in training, or fit again with such rows.",
                        label.getKey(), position(row) + 1, label.getValue());
            }
        }
        return this;
    }

    /** Returns an encoded value, or NaN if it is missing. Nothing is imputed in a row that could not be read. */
    double value(int column, int row) {
        return unreadable[row] || !isUsable(columns[column][row]) ? Double.NaN : columns[column][row];
    }

    /** Returns the text in one of the extra columns that were asked for, which is empty if there is none. */
    String extra(int column, int row) {
        String text = cells.text(inputs + column)[first + row];
        return text == null ? "" : text;
    }

    /** Returns a row's features in an array that the next call uses again. */
    double[] features(int row) {
        for (int column : needed) {
            features[column] = columns[column][row];
        }
        return features;
    }

    double[] roles(int row) {
        return Dense.tabulate(layout.roles().size(), role -> {
            double[] values = columns[layout.width() + 1 + role];
            return values.length == 0 ? Double.NaN : values[row];
        });
    }

    void refuse(int row, String problem) {
        problems[row] = problem;
    }

    long position(int row) {
        return cells.firstRow() + first + row;
    }

    private void noteGaps(int column) {
        for (int row = 0; row < problems.length; row++) {
            if (problems[row] == null && !isUsable(columns[column][row])) {
                problems[row] = String.format(
                        Locale.ROOT,
                        "Column \"%s\", data row %d: the value is %s",
                        Rows.name(layout, column),
                        position(row) + 1,
                        !Double.isNaN(columns[column][row])
                                ? "too large."
                                : column < layout.width()
                                        ? "missing. Fill it in, or fit with --missing impute."
                                        : "missing. Fill it in.");
            }
        }
    }

    double encoded(int column, int row) {
        return columns[column][row];
    }
}
