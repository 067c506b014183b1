package occam.datasets.grid;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import occam.core.Execution;

/** Rows of cells under a header, before the columns have types. They can be read any number of times. */
public interface CellGrid {
    /** Returns the header's cells, with "" over a column that has no name. */
    List<String> names();

    default List<String> warnings() {
        return List.of();
    }

    /** Reads the first rows alone. */
    <R> R sample(Function<CellBlock, R> work);

    /** Applies {@code work} to blocks that hold at least these cells, on any thread, and hands over the results in order. */
    <R> void scan(int[] cells, Execution execution, Function<CellBlock, R> work, Consumer<R> inOrder);

    /** Returns the names of further columns, whose cells are not single values. */
    default List<String> setAside() {
        return List.of();
    }

    /** Returns the byte between cells, unless numbers are stored as such. */
    default Optional<Byte> separator() {
        return Optional.empty();
    }

    /** Returns the unit that a column's stored numbers are shown in, or "". */
    default String format(int cell) {
        return "";
    }

    /** Returns this grid with the empty rows that it skips. */
    default CellGrid withEmptyRows() {
        return this;
    }

    /** Returns what a column without a name is called. */
    static String byPosition(int cell) {
        return "column_" + (cell + 1);
    }
}
