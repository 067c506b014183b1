package occam.core.encoding.feature;

import java.util.Arrays;
import occam.core.data.Role;
import occam.core.encoding.labels.LabelIndex;
import occam.core.table.Cells;
import occam.core.table.Column;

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
            columns[column] = Arrays.stream(rows)
                    .map(row -> unseen.find(index, role.column(), cells.text(input)[row], row))
                    .mapToDouble(code -> code < 0 ? Double.NaN : code)
                    .toArray();
        };
    }
}
