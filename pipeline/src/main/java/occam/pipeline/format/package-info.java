/** Files that Occam writes, and the JSON form of a model's parts. It serves Occam's own modules. */
@NullMarked
package occam.pipeline.format;

import org.jspecify.annotations.NullMarked;
