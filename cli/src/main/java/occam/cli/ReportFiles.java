package occam.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import occam.core.InvalidInputException;
import occam.pipeline.format.AtomicFile;
import occam.report.Page;

/** Writes an analysis's figures and tables, as one page or as a file each. */
record ReportFiles(Optional<Path> page, Optional<Path> folder, OutputFiles files) {
    /** Lists the files that exports wrote into a folder, since nothing in a table's own text tells. */
    private static final String EXPORTED = ".occam-export";

    /** The head of every report has this line. */
    private static final String SIGNATURE =
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">";

    private static final int HEAD_BYTES = 512;

    /** Fails now, before the work, if the page or the folder could not be written. */
    ReportFiles {
        page.ifPresent(file -> checkPage(file, files));
        folder.ifPresent(own -> checkFolder(own, files));
    }

    private static void checkPage(Path file, OutputFiles files) {
        // Otherwise "--report data.csv", with the page's name forgotten, would replace the data.
        if (!List.of(".html", ".htm").contains(OutputFiles.ending(file))) {
            throw new InvalidInputException(
                    "--report writes a web page, so name a file that ends in .html, not \"%s\".", file);
        }
        files.writing(file, "--report", old -> OutputFiles.opensWith(old, HEAD_BYTES, SIGNATURE));
    }

    private static void checkFolder(Path folder, OutputFiles files) {
        if (!Files.exists(folder)) {
            files.writing(folder, "--export", any -> false);
        } else if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new InvalidInputException(
                    "--export needs a folder that can be written to, which \"%s\" is not. Choose another name.",
                    folder);
        }
    }

    /** Writes what was asked for, and makes the report only if anything was. */
    void write(Supplier<Page> source) throws IOException {
        if (page.isEmpty() && folder.isEmpty()) {
            return;
        }
        Page report = source.get();
        if (folder.isPresent()) {
            export(report.files(), folder.get());
        }
        page.ifPresent(file -> AtomicFile.write(file, report.toHtml()));
    }

    private void export(Map<String, String> texts, Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            Files.createDirectory(folder);
        }
        Path list = folder.resolve(EXPORTED);
        Set<String> own = new TreeSet<>(Files.exists(list) ? Files.readAllLines(list) : List.of());
        texts.keySet().forEach(name -> files.writing(folder.resolve(name), "--export", any -> own.contains(name)));
        own.addAll(texts.keySet());
        AtomicFile.write(list, String.join("\n", own) + "\n");
        texts.forEach((name, text) -> AtomicFile.write(folder.resolve(name), text));
    }
}
