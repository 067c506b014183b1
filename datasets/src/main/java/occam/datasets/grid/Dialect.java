package occam.datasets.grid;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import occam.core.cells.Notation;
import occam.core.table.Table;
import occam.datasets.cells.MissingWords;

/**
 * What the user said of how a text is written. What is empty or unknown is worked out from the text.
 *
 * @param separator the byte between cells, or a line feed if there is one column
 * @param header whether the columns have names
 * @param skip how many lines stand above the table
 * @param labelRows how many rows stand between the header and the data
 * @param padded whether the last cells of a short row are missing
 * @param chosen the options behind all this, as {@link Table#readOptions} gives them
 * @param withMissingAsIn gives the dialect with the missing values of other such options, unless nothing would change
 */
public record Dialect(
        Optional<Byte> separator,
        Notation.Mark decimal,
        Notation.Order dates,
        Optional<Boolean> header,
        OptionalInt skip,
        OptionalInt labelRows,
        MissingWords missing,
        boolean padded,
        Map<String, String> chosen,
        Function<Map<String, String>, Optional<Dialect>> withMissingAsIn) {}
