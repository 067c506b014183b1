package occam.spark;

import java.io.Serializable;
import java.util.List;
import occam.core.InvalidInputException;
import org.apache.spark.ml.linalg.Vector;
import org.jspecify.annotations.Nullable;

/** Checks the vectors that a model is applied to. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record InputCheck(
        String column,
        Narrowing read,
        List<String> names,
        int[] needed,
        boolean dropsMissing,
        @Nullable UnseenLevels refused)
        implements Serializable {

    /** Returns the features that are read, or null if it lacks a needed value and the row is to have no output. */
    @Nullable
    Vector usable(@Nullable Vector whole) {
        if (whole == null) {
            return missing(column);
        }
        Vector features = read.of(whole, column);
        for (int j : needed) {
            double value = features.apply(j);
            if (Double.isNaN(value)) {
                return missing(names.get(j));
            }
            if (Double.isInfinite(value)) {
                throw new InvalidInputException(
                        "Feature \"%s\": %s is not a finite number. Correct it or remove the row.",
                        names.get(j), value);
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
