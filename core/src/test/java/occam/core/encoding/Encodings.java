package occam.core.encoding;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.table.MemoryTable;
import occam.core.table.Table;

/** Shorthand for the tests of encodings, whose target is always y. */
final class Encodings {
    private Encodings() {}

    /** Starts a table whose target counts its rows from 0. */
    static MemoryTable.Builder table(int rows) {
        return MemoryTable.builder()
                .numbers("y", IntStream.range(0, rows).asDoubleStream().toArray());
    }

    /** Splits at spaces; an underscore is a missing label. */
    static String[] words(String text) {
        return Arrays.stream(text.split(" ", -1))
                .map(word -> word.equals("_") ? "" : word)
                .toArray(String[]::new);
    }

    static String[] labels(int rows, IntFunction<String> label) {
        return IntStream.range(0, rows).mapToObj(label).toArray(String[]::new);
    }

    /** Learns with options given as name, value, name, value. */
    static TableDesign learn(Table table, String... options) {
        return Encoding.learn(table, "y", List.of(), true, options(options), Execution.SERIAL);
    }

    static EncodingOptions options(String... pairs) {
        EncodingOptions options = EncodingOptions.DEFAULTS;
        for (int i = 0; i < pairs.length; i += 2) {
            options = options.with(pairs[i], pairs[i + 1]);
        }
        return options;
    }

    static double[] column(TableDesign design, String name) {
        Dataset data = design.load(Execution.SERIAL);
        return data.column(data.layout().columns().indexOf(name));
    }

    static String warnings(TableDesign design) {
        return String.join("\n", design.census(Execution.SERIAL).warnings());
    }
}
