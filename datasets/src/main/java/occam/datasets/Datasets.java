package occam.datasets;

import java.nio.charset.StandardCharsets;
import java.util.List;
import occam.core.Words;
import occam.core.table.Table;

/** The published tables of the artifact {@code occam-data}, which must be on the class path. Names match in any letter case. */
public final class Datasets {
    private Datasets() {}

    /** Returns every data set, in order of name. */
    public static List<BundledDataset> all() {
        return new String(BundledDataset.resource("index.tsv"), StandardCharsets.UTF_8)
                .lines()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(row -> new BundledDataset(row[0], row[1], row[2], row[3], row[4], row[5]))
                .toList();
    }

    /** Returns the data sets' names, in order. */
    public static List<String> names() {
        return all().stream().map(BundledDataset::name).toList();
    }

    /** Returns a data set with its target and credit, or fails with the nearest name. */
    public static BundledDataset named(String name) {
        List<String> names = names();
        return all().get(names.indexOf(Words.resolve("bundled data set", name, names)));
    }

    /** Returns a data set's rows. */
    public static Table load(String name) {
        return named(name).table();
    }

    /** Returns the column of a data set that is usually predicted. */
    public static String target(String name) {
        return named(name).target();
    }
}
