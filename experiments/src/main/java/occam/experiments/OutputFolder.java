package occam.experiments;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.pipeline.format.AtomicFile;

/**
 * The folder of one experiment. Its manifest lists every file before that file is written, and no file that it does not
 * list is ever replaced or deleted.
 */
final class OutputFolder {
    private static final String MANIFEST = "manifest.json";
    private static final String JOURNAL = "cells.jsonl";

    private static final Pattern OWN_NAME = Pattern.compile("(tables/|figures/)?[a-z0-9-]+\\.(csv|md|tex|svg|html)");

    private final Path folder;
    private final Plan plan;
    private final Manifest manifest;
    private final Set<String> owned = new TreeSet<>();

    private OutputFolder(Plan plan, Path folder) {
        this.folder = folder;
        this.plan = plan;
        this.manifest = Manifest.of(plan);
    }

    static Results run(Plan plan, Path folder, boolean restart, Execution execution) {
        try {
            return new OutputFolder(plan, folder).run(restart, execution);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Results run(boolean restart, Execution execution) throws IOException {
        create();
        inspect(restart);
        try (Journal journal = new Journal(folder.resolve(JOURNAL), manifest.fingerprint())) {
            if (restart) {
                journal.clear();
                deleteAllBut(Set.of());
            }
            journal.resume();
            requireUnchangedMethods(journal.finished(), execution);
            writeManifest(false);
            Results results = plan.run(journal.finished(), journal::add, execution);
            write(results);
            return results;
        }
    }

    /** No version number tells whether a user's code has changed, so one of its finished cells has to repeat itself. */
    private void requireUnchangedMethods(Map<Integer, CellOutcome> finished, Execution execution) {
        Set<String> checked = new HashSet<>();
        for (int index = 0; index < plan.cells().size(); index++) {
            Cell cell = plan.cells().get(index);
            CellOutcome earlier = finished.get(index);
            if (earlier != null
                    && !Methods.isBuiltIn(cell.method().method())
                    && checked.add(cell.toString())
                    && !cell.run(execution).repeats(earlier)) {
                throw new InvalidInputException(
                        "Method %s no longer gives the results in this folder: its code has changed, or it ignores"
                                + " its seed. Choose another --out, or add --restart to replace them.",
                        cell);
            }
        }
    }

    private void create() {
        try {
            Files.createDirectories(folder.toAbsolutePath().normalize());
        } catch (IOException e) {
            throw new InvalidInputException(
                    "Cannot make the folder %s: %s. Choose another --out.",
                    folder, Files.exists(folder) ? "it is a file" : e.getMessage());
        }
        AtomicFile.requireWritable(folder.resolve(MANIFEST));
    }

    /** Refuses a folder that holds another experiment, or someone else's files under the names that this one needs. */
    private void inspect(boolean restart) throws IOException {
        Optional<Manifest> earlier = exists(MANIFEST) ? Manifest.read(folder.resolve(MANIFEST)) : Optional.empty();
        if (earlier.isEmpty()) {
            requireFree(List.of(MANIFEST, "tables", "figures"));
            // A run that was killed at once leaves an empty journal and nothing else.
            requireFree(exists(JOURNAL) && Files.size(folder.resolve(JOURNAL)) > 0 ? List.of(JOURNAL) : List.of());
        } else {
            List<String> changed = manifest.differences(earlier.get());
            if (!restart && !changed.isEmpty()) {
                throw new InvalidInputException(
                        "%s holds the results of another experiment (what differs: %s). Choose another --out, or add"
                                + " --restart to replace them.",
                        folder, String.join("; ", changed));
            }
            earlier.get().files().stream().filter(OWN_NAME.asMatchPredicate()).forEach(owned::add);
        }
        requireFree(CsvFiles.NAMES);
        requireFree(List.of(ResultsPage.FILE));
    }

    private void write(Results results) throws IOException {
        Map<String, Supplier<String>> texts = new ResultsPage(results).files;
        Set<String> names = new LinkedHashSet<>(CsvFiles.NAMES);
        names.addAll(texts.keySet());
        requireFree(names);
        deleteAllBut(names);
        owned.addAll(names);
        writeManifest(false);
        for (String name : names) {
            Path path = folder.resolve(name);
            if (name.contains("/")) {
                Files.createDirectories(path.getParent());
            }
            try (Writer out = Files.newBufferedWriter(path)) {
                if (texts.containsKey(name)) {
                    out.write(texts.get(name).get());
                } else {
                    new CsvFiles(results, out).write(name);
                }
            }
        }
        writeManifest(true);
    }

    private void requireFree(Collection<String> names) {
        for (String name : names) {
            if (!owned.contains(name) && exists(name)) {
                throw new InvalidInputException(
                        "%s is in the way, and no experiment wrote it. Move it, or choose another --out.",
                        folder.resolve(name));
            }
        }
    }

    private void deleteAllBut(Set<String> kept) throws IOException {
        for (String name : List.copyOf(owned)) {
            if (!kept.contains(name)) {
                Files.deleteIfExists(folder.resolve(name));
                owned.remove(name);
            }
        }
    }

    private void writeManifest(boolean finished) {
        AtomicFile.write(folder.resolve(MANIFEST), manifest.toJson(owned, finished));
    }

    private boolean exists(String name) {
        return Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS);
    }
}
