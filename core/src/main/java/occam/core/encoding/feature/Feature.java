package occam.core.encoding.feature;

import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import occam.core.data.Term;
import occam.core.table.Column;

/** How one term's columns are computed from a row. A new kind is a record that is listed here. */
public sealed interface Feature
        permits NumericFeature,
                CategoricalFeature,
                ProductFeature,
                CurveFeature,
                PairFeature,
                CalendarFeature,
                LookupFeature {

    /** Returns the term's name, which is that of the table's column unless the term is derived. */
    String name();

    /** Returns the term with the names of its encoded columns. */
    Term term();

    /** Returns the table's column that it reads, and as what, unless it is computed from other features. */
    default Optional<Column> input() {
        return Optional.empty();
    }

    /** Returns the encoded columns of other features that it is computed from. */
    default List<String> sources() {
        return List.of();
    }

    /** Returns what a summary of the table says of it beyond the type of its input. */
    default String describe() {
        return "";
    }

    /** Returns what fills the design's columns from {@code first} on, given the places of its {@link #sources}. */
    TermEncoder encoder(int first, ToIntFunction<String> placeOf);
}
