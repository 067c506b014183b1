package occam.core.encoding;

import java.util.List;
import java.util.Map;
import occam.core.cells.Notation;
import occam.core.table.Column;
import occam.core.table.Table;

/** A table with some cells read otherwise. All else about it is the original's. */
abstract class TableView implements Table {
    final Table table;

    TableView(Table table) {
        this.table = table;
    }

    @Override
    public List<Column> columns() {
        return table.columns();
    }

    @Override
    public List<String> warnings() {
        return table.warnings();
    }

    @Override
    public Map<String, String> readOptions() {
        return table.readOptions();
    }

    @Override
    public Map<String, Notation> notations() {
        return table.notations();
    }
}
