/** A fitted model, and what applies it to new rows: in arrays, by name, or streamed from a table into CSV. */
@NullMarked
package occam.pipeline.model;

import org.jspecify.annotations.NullMarked;
