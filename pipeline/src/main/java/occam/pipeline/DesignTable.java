package occam.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.data.Rows;
import occam.core.table.Cells;
import occam.core.table.Column;
import occam.core.table.PlainCells;
import occam.core.table.Table;

/** Shows rows that are already numbers as a table, without copying them. */
final class DesignTable implements Table {
    private final Design design;
    private final List<Column> columns = new ArrayList<>();
    private final Map<String, Integer> places = new HashMap<>();

    DesignTable(Design design) {
        this.design = design;
        Layout layout = design.layout();
        for (int j = 0; j <= layout.width() + layout.roles().size(); j++) {
            String name = Rows.name(layout, j);
            boolean date = j > layout.width()
                    && layout.roles().get(j - layout.width() - 1).kind() == Role.Kind.DATE;
            if (places.putIfAbsent(name, j) == null) {
                columns.add(new Column(name, date ? Column.Type.DATE : Column.Type.NUMBER));
            } else if (j == layout.width()) {
                throw new InvalidInputException("A feature and the target are both named \"%s\". Rename one.", name);
            }
        }
    }

    @Override
    public List<Column> columns() {
        return List.copyOf(columns);
    }

    @Override
    public <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder) {
        int[] picked = wanted.stream().map(Column::name).mapToInt(places::get).toArray();
        design.scan(execution, batch -> work.apply(cells(batch, wanted, picked)), inOrder);
    }

    private static Cells cells(Dataset rows, List<Column> wanted, int[] picked) {
        Object[] read = new Object[picked.length];
        for (int j = 0; j < read.length; j++) {
            int role = picked[j] - rows.layout().width() - 1;
            List<String> levels =
                    role < 0 ? List.of() : rows.layout().roles().get(role).levels();
            double[] values = rows.column(picked[j]);
            Column.Type type = wanted.get(j).type();
            read[j] = type.isNumeric() || levels.isEmpty()
                    ? PlainCells.as(type, values)
                    : Arrays.stream(values)
                            .mapToObj(code -> levels.get((int) code))
                            .toArray(String[]::new);
        }
        return new Cells(rows.size() == 0 ? 0 : rows.sourceRow(0), rows.size(), read, List.of());
    }
}
