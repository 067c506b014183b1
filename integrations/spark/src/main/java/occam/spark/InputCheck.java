package occam.spark;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import occam.core.InvalidInputException;
import org.apache.spark.ml.linalg.Vector;
import org.jspecify.annotations.Nullable;

/** Checks the vectors that a model is applied to. */
final class InputCheck implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String column;
    private final int width;
    private final int[] needed;
    private final String[] names;
    private final boolean dropsMissing;
    private final @Nullable UnseenLevels refused;

    InputCheck(
            String column, List<String> features, int[] needed, boolean dropsMissing, @Nullable UnseenLevels refused) {
        this.column = column;
        this.width = features.size();
        this.needed = needed;
        this.names = Arrays.stream(needed).mapToObj(features::get).toArray(String[]::new);
        this.dropsMissing = dropsMissing;
        this.refused = refused;
    }

    /** Returns the vector, or null if it lacks a needed value and the row is to have no output. */
    @Nullable
    Vector usable(@Nullable Vector features) {
        if (features == null) {
            return missing(column);
        }
        if (features.size() != width) {
            throw Slots.wrongWidth(column, features.size(), width);
        }
        for (int j = 0; j < needed.length; j++) {
            double value = features.apply(needed[j]);
            if (Double.isNaN(value)) {
                return missing(names[j]);
            }
            if (Double.isInfinite(value)) {
                throw new InvalidInputException(
                        "Feature \"%s\": %s is not a finite number. Correct it or remove the row.", names[j], value);
            }
        }
        if (refused != null) {
            refused.requireNone(features);
        }
        return features;
    }

    private @Nullable Vector missing(String name) {
        if (!dropsMissing) {
            throw new InvalidInputException(
                    "A row has a null or a NaN in \"%s\". Fill it in, or set missing to drop for a null output.", name);
        }
        return null;
    }
}
