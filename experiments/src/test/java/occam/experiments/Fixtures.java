package occam.experiments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.experiments.method.Fitted;

/** What several tests share. */
final class Fixtures {
    private Fixtures() {}

    static Experiment spec(Path folder, String yaml) throws IOException {
        return Experiment.read(Files.writeString(folder.resolve("spec.yaml"), yaml));
    }

    /** Returns a fit that says the same about every row. */
    static Fitted always(Distribution forecast, String... selected) {
        return new Fitted() {
            @Override
            public List<Distribution> predict(Table rows) {
                return Collections.nCopies(MemoryTable.copyOf(rows).size(), forecast);
            }

            @Override
            public List<String> selected() {
                return List.of(selected);
            }
        };
    }

    /** Returns the text of every file in an output folder, apart from the two that hold times. */
    static Map<String, String> repeatableFiles(Path folder) throws IOException {
        Map<String, String> texts = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                texts.put(folder.relativize(file).toString().replace('\\', '/'), Files.readString(file));
            }
        }
        texts.keySet().removeAll(List.of("times.csv", "cells.jsonl"));
        return texts;
    }
}
