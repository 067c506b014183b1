package occam.core.fit;

import java.util.Optional;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.linalg.Matrix;

/**
 * A hypothesis about A, the prior precision of the weights.
 *
 * @param kind the form of A
 * @param matrix the user's matrix, for {@link Kind#MATRIX} alone
 */
public record WeightPrior(Kind kind, Optional<GivenMatrix> matrix) {
    /** The forms of A. */
    public enum Kind {
        /** αI on scaled features: ridge regression. */
        SCALAR,
        /** One α for each scaled feature: automatic relevance determination. */
        DIAGONAL,
        /** XᵀBX / g. */
        ZELLNER,
        /** A learned matrix, shrunk toward the scalar solution. */
        FULL,
        /** α times a given matrix, on features in the user's units. */
        MATRIX,
        /** A few large effects over many small ones, averaged. It is no one A, so only the pipeline's {@code fit} takes it. */
        MIXED
    }

    /** See {@link Kind#SCALAR}. */
    public static final WeightPrior SCALAR = new WeightPrior(Kind.SCALAR, Optional.empty());

    /** See {@link Kind#DIAGONAL}. */
    public static final WeightPrior DIAGONAL = new WeightPrior(Kind.DIAGONAL, Optional.empty());

    /** See {@link Kind#ZELLNER}. */
    public static final WeightPrior ZELLNER = new WeightPrior(Kind.ZELLNER, Optional.empty());

    /** See {@link Kind#FULL}. */
    public static final WeightPrior FULL = new WeightPrior(Kind.FULL, Optional.empty());

    /** See {@link Kind#MIXED}. */
    public static final WeightPrior MIXED = new WeightPrior(Kind.MIXED, Optional.empty());

    /** Checks that there is a matrix exactly when the form needs one. */
    public WeightPrior {
        if (matrix.isPresent() != (kind == Kind.MATRIX)) {
            throw new InvalidInputException(
                    matrix.isPresent()
                            ? "--weight-prior %s takes nothing after a colon."
                            : "--weight-prior %s needs a file, as in matrix:precision.csv.",
                    Words.spelling(kind));
        }
    }

    /** Returns α times the given precision, which has a row for each feature column. */
    public static WeightPrior matrix(Matrix precision) {
        return new WeightPrior(Kind.MATRIX, Optional.of(GivenMatrix.of("A", precision)));
    }

    /** Reads {@code scalar}, {@code diagonal}, {@code zellner}, {@code full}, {@code mixed} or {@code matrix:FILE}. */
    public static WeightPrior parse(String text) {
        String[] parts = text.split(":", 2);
        return new WeightPrior(
                Words.choice("weight prior", parts[0], Kind.class),
                parts.length < 2 || parts[1].isBlank()
                        ? Optional.empty()
                        : Optional.of(GivenMatrix.unread(parts[1].strip())));
    }

    /** Returns a copy whose matrix, if it is yet to be read, comes from the reader. */
    public WeightPrior read(Function<String, GivenMatrix> reader) {
        return new WeightPrior(kind, matrix.map(given -> given.read(reader)));
    }

    @Override
    public String toString() {
        return Words.spelling(kind) + matrix.map(given -> ":" + given.name()).orElse("");
    }
}
