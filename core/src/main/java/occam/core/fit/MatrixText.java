package occam.core.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import occam.core.Words;
import occam.core.linalg.Matrix;

/** Spells a given matrix after its name, as in {@code matrix:A{2,0.5|0.5,1}a,b}: its rows, then any labels. */
final class MatrixText {
    private static final Pattern INLINE = Pattern.compile("(?s)(.*?)\\{([-\\w.|]+(?:,[-\\w.,|]+)?)}(.*)");

    private MatrixText() {}

    /** Returns the form's own text followed by the entries, if they have been read. */
    static String spell(Object form, Optional<GivenMatrix> given) {
        Optional<Matrix> entries = given.flatMap(GivenMatrix::entries);
        if (entries.isEmpty()) {
            return form.toString();
        }
        String labels = Words.joined(given.orElseThrow().labels());
        return Arrays.stream(entries.get().toArrays())
                .map(row -> Arrays.stream(row).mapToObj(Double::toString).collect(Collectors.joining(",")))
                .collect(Collectors.joining("|", form + "{", "}" + labels));
    }

    /** Reads what follows {@code matrix:}. A name alone gives a matrix that is yet to be read. */
    static GivenMatrix parse(String text) {
        Matcher inline = INLINE.matcher(text);
        if (!inline.matches()) {
            return new GivenMatrix(text, Optional.empty(), List.of());
        }
        double[][] rows = Arrays.stream(inline.group(2).split("\\|", -1))
                .map(row -> Words.list(row).stream()
                        .mapToDouble(entry -> Words.number("A matrix's entry", entry))
                        .toArray())
                .toArray(double[][]::new);

        return new GivenMatrix(inline.group(1), Optional.of(Matrix.ofRows(rows)), Words.list(inline.group(3)));
    }
}
