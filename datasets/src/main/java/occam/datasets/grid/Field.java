package occam.datasets.grid;

import occam.core.table.Column;
import occam.datasets.cells.MissingWords;

/**
 * A column of a file and how to read it as any type.
 *
 * @param cell its place in a row
 */
record Field(Column column, int cell, NumberReader numbers, DateReader dates, MissingWords missing) {}
