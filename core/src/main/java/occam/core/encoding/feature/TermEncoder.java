package occam.core.encoding.feature;

import occam.core.data.Role;
import occam.core.encoding.labels.LabelIndex;
import occam.core.table.Cells;
import occam.core.table.Column;
import org.jspecify.annotations.Nullable;

/** Computes the columns of one feature or role. It is safe to share between threads. */
@FunctionalInterface
public interface TermEncoder {
    /** Sets its own {@code columns} for some ascending rows, from the cells' column {@code input} or from other columns. */
    void encode(Cells cells, int input, int[] rows, double[][] columns, UnseenLabels unseen);

    /** Returns the column that a role reads, and as what. */
    static Column input(Role role) {
        return new Column(
                role.column(),
                switch (role.kind()) {
                    case NUMBER, LOGARITHM -> Column.Type.NUMBER;
                    case DATE -> Column.Type.DATE;
                    case LABEL -> Column.Type.LABEL;
                });
    }

    /** Returns the encoder of a role: its number, or its label's position among the levels. */
    static TermEncoder of(Role role, int column) {
        if (role.kind() != Role.Kind.LABEL) {
            return (cells, input, rows, columns, unseen) -> columns[column] = cells.numbers(input, rows);
        }
        LabelIndex index = new LabelIndex(role.levels());
        return (cells, input, rows, columns, unseen) -> {
            @Nullable String[] labels = cells.text(input);
            columns[column] = new double[rows.length];
            for (int i = 0; i < rows.length; i++) {
                String label = labels[rows[i]];
                int code = label == null ? -1 : index.find(label);
                if (label != null && code < 0) {
                    unseen.add(role.column(), label, rows[i]);
                }
                columns[column][i] = code < 0 ? Double.NaN : code;
            }
        };
    }
}
