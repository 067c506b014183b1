package occam.core.encoding.feature;

import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Saved;
import occam.core.data.Term;
import occam.core.linalg.Dense;

/**
 * How the effect of a number, or of a pair, departs from a straight one. Its weights share a variance of their own.
 *
 * @param parent the straight term, which heredity makes it depend on
 * @param columns for each of its columns, the splines that are multiplied
 * @param byLevel whether the columns are a category's levels, measured against its baseline
 * @param rivals how many curves were looked at, whose prior odds add up to 1
 */
@Saved("curve")
public record CurveFeature(String parent, List<List<Spline>> columns, boolean byLevel, long rivals) implements Feature {
    /** Copies the lists. */
    public CurveFeature {
        columns = columns.stream().map(List::copyOf).toList();
        if (columns.isEmpty() || columns.contains(List.of())) {
            throw new InvalidInputException("The curve of \"%s\" needs columns, and a spline for each.", parent);
        }
    }

    @Override
    public String name() {
        return "curve(" + parent + ")";
    }

    @Override
    public Term term() {
        List<String> names = IntStream.rangeClosed(1, columns.size())
                .mapToObj(c -> name() + "[" + c + "]")
                .toList();
        return new Term(name(), names, List.of(parent), true, byLevel ? names.size() : 0, rivals);
    }

    @Override
    public List<String> sources() {
        return columns.stream()
                .flatMap(List::stream)
                .map(Spline::column)
                .distinct()
                .toList();
    }

    @Override
    public TermEncoder encoder(int first, ToIntFunction<String> placeOf) {
        return (cells, input, rows, encoded, unseen) -> {
            for (int c = 0; c < columns.size(); c++) {
                double[] product = Dense.ones(rows.length);
                for (Spline spline : columns.get(c)) {
                    Dense.multiply(product, product, spline.at(encoded[placeOf.applyAsInt(spline.column())]));
                }
                encoded[first + c] = product;
            }
        };
    }
}
