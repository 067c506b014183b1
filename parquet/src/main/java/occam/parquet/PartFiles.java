package occam.parquet;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.cells.Spelling;
import occam.datasets.source.Source;

/** The files of a table: one, or the parts in a folder and in its partitions, which are folders such as {@code year=2024}. */
final class PartFiles {
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /** A file, and the cells that its folders give to all of its rows. */
    record PartFile(Source source, Map<String, String> partition) {}

    final List<PartFile> all = new ArrayList<>();
    final List<String> others = new ArrayList<>();

    PartFiles(Source source) throws IOException {
        Path folder = source.file();
        if (folder == null || !source.isFolder()) {
            all.add(new PartFile(source, Map.of()));
            return;
        }
        ManagedTables.requireOutside(folder);
        collect(folder, Map.of());
        if (all.isEmpty()) {
            throw new InvalidInputException("\"%s\" is a folder without Parquet files. Name a file in it.", folder);
        }
    }

    private void collect(Path folder, Map<String, String> partition) throws IOException {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.sorted(Comparator.comparing(PartFiles::sortKey).thenComparing(Comparator.naturalOrder()))
                    .toList();
        }
        for (Path entry : entries) {
            String name = entry.getFileName().toString();
            int sign = name.indexOf('=');
            if (name.startsWith(".") || (name.startsWith("_") && sign < 0)) {
                continue; // markers and checksums
            }
            if (sign > 0 && Files.isDirectory(entry)) {
                Map<String, String> inner = new LinkedHashMap<>(partition);
                String value = unescaped(name.substring(sign + 1));
                inner.put(
                        Spelling.clean(unescaped(name.substring(0, sign))), value.equals(NULL_PARTITION) ? "" : value);
                ManagedTables.requireNoRoot(entry);
                collect(entry, inner);
            } else if (Files.isRegularFile(entry)
                    && (name.endsWith(".parquet") || Source.of(entry).isParquet())) {
                all.add(new PartFile(Source.of(entry), partition));
            } else {
                others.add(name);
            }
        }
    }

    /** Puts part-2 before part-10. */
    private static String sortKey(Path entry) {
        return DIGITS.matcher(entry.getFileName().toString())
                .replaceAll(number -> "0".repeat(Math.max(0, 20 - number.group().length())) + number.group());
    }

    private static String unescaped(String text) {
        return URLDecoder.decode(
                text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
    }
}
