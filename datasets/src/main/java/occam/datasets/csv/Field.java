package occam.datasets.csv;

import occam.core.table.Column;

/**
 * A column of a file and how to read it as any type.
 *
 * @param cell its place in a row
 */
record Field(Column column, int cell, NumberReader numbers, DateReader dates) {}
