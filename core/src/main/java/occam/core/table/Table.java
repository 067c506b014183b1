package occam.core.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import occam.core.Execution;
import occam.core.Words;
import occam.core.cells.Notation;
import org.jspecify.annotations.Nullable;

/** Named columns whose rows can be read any number of times, without holding them all in memory. */
public interface Table {
    /** Returns the columns, with distinct names and the type that each appears to hold. */
    List<Column> columns();

    /**
     * Reads every row once, in batches whose limits do not depend on the number of threads.
     *
     * @param wanted the columns to read, by exact name, each with the type to read it as; a name may repeat
     * @param work applied to each batch, on any thread
     * @param inOrder receives the results in row order, on the calling thread
     */
    <R> void scan(List<Column> wanted, Execution execution, Function<Cells, R> work, Consumer<R> inOrder);

    /**
     * Does work that scans the table, for a second time if it fails and the {@link #columns} have changed. A long file's
     * types come from its first rows, until a scan meets a cell such as 3+ that makes a column a category.
     */
    default <R> R withSettledTypes(Supplier<R> work) {
        return work.get();
    }

    /** Returns what the user should know about how the table was read. */
    default List<String> warnings() {
        return List.of();
    }

    /** Returns this table with the rows of empty cells that a reader skips, for output that lines up with the input. */
    default Table withEmptyRows() {
        return this;
    }

    /** Returns this table with those of these columns that it leaves out only because they are all 0. */
    default Table withZerosFor(Collection<String> names) {
        return this;
    }

    /** Returns the options that the table was read with where they are not the defaults, as the command line has them. */
    default Map<String, String> readOptions() {
        return Map.of();
    }

    /**
     * Returns this table with the spellings of a missing value that another's {@link #readOptions} gave, unless it has
     * its own. A model reads new rows so, lest a code such as −999 be missing in training and a number later.
     */
    default Table withMissingAsIn(Map<String, String> readOptions) {
        return this;
    }

    /** Returns how the numbers or dates of each column were written, where they came from text. */
    default Map<String, Notation> notations() {
        return Map.of();
    }

    /**
     * Returns this table as a model reads it, given the {@link #notations} of training under this table's names. They
     * settle what is ambiguous here, and a cell that contradicts them is a fault.
     */
    default Table withNotations(Map<String, Notation> trained) {
        return this;
    }

    /** Reads one column into memory as labels, with null for a missing cell. */
    default List<@Nullable String> labels(String column, Execution execution) {
        List<@Nullable String> labels = new ArrayList<>();
        scan(
                List.of(new Column(column, Column.Type.LABEL)),
                execution,
                cells -> Arrays.asList(cells.text(0)),
                labels::addAll);
        return labels;
    }

    /** Returns the columns' names. */
    default List<String> names() {
        return columns().stream().map(Column::name).toList();
    }

    /** Returns the column that a user means by {@code name}, in any letter case, or fails with the nearest name. */
    default Column column(String name) {
        List<String> names = names();
        return columns().get(names.indexOf(Words.resolve("column", name, names)));
    }
}
