/** Turns a sheet of an Excel workbook into delimited text. */
@NullMarked
package occam.datasets.xlsx;

import org.jspecify.annotations.NullMarked;
