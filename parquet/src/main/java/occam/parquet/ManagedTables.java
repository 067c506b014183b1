package occam.parquet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import occam.core.InvalidInputException;

/** Refuses the folders of a table whose log says which of its files count. */
final class ManagedTables {
    /** How a table's root is known, and how Spark reads it, with %s for the root. */
    private record Kind(String name, Predicate<Path> isRoot, String reading) {}

    private static final List<Kind> KINDS = List.of(
            new Kind("a Delta Lake table", holding("_delta_log"), "read.format(\"delta\").load(\"%s\")"),
            new Kind("a Hudi table", holding(".hoodie"), "read.format(\"hudi\").load(\"%s\")"),
            new Kind("an Iceberg table", ManagedTables::isIceberg, "table(\"NAME\")"),
            new Kind("the output of a Spark stream", holding("_spark_metadata"), "read.parquet(\"%s\")"));

    private ManagedTables() {}

    /** Checks a folder and all those above it, since parts lie at any depth below the log. */
    static void requireOutside(Path folder) throws IOException {
        for (Path root = folder.toRealPath(); root != null; root = root.getParent()) {
            requireNoRoot(root);
        }
    }

    static void requireNoRoot(Path folder) {
        for (Kind kind : KINDS) {
            if (kind.isRoot().test(folder)) {
                throw new InvalidInputException(
                        "\"%s\" is %s, whose files include superseded or deleted rows. Export it as plain Parquet to a"
                                + " folder outside it, as with spark.%s.write.parquet(\"export\").",
                        folder, kind.name(), kind.reading().formatted(folder));
            }
        }
    }

    private static Predicate<Path> holding(String log) {
        return folder -> Files.isDirectory(folder.resolve(log));
    }

    private static boolean isIceberg(Path folder) {
        String[] names = folder.resolve("metadata").toFile().list();
        return names != null
                && Arrays.stream(names)
                        .anyMatch(name -> name.matches("(v\\d+|\\d+-[\\w-]+)(\\.gz)?\\.metadata\\.json(\\.gz)?"));
    }
}
