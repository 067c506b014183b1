package occam.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import occam.core.InvalidInputException;
import occam.pipeline.Analysis;
import occam.pipeline.Problem;
import occam.pipeline.format.AtomicFile;
import occam.pipeline.validation.Validation;
import occam.report.Page;
import occam.report.Presentation;
import occam.report.html.Report;
import org.jspecify.annotations.Nullable;

/** Writes an analysis's figures and tables, as one page or as a file each. */
record ReportFiles(@Nullable Path file, @Nullable Path folder) {
    /** Lists the files that exports wrote into a folder, since nothing in a table's own text tells. */
    private static final String EXPORTED = ".occam-export";

    /** The head of every report has this line. */
    private static final String SIGNATURE =
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">";

    private static final int HEAD_BYTES = 512;

    /** Fails now, before the work, if the page or the folder could not be written. */
    void check(OutputFiles files) {
        if (file != null) {
            // Otherwise "--report data.csv", with the page's name forgotten, would replace the data.
            String name = file.toString().toLowerCase(Locale.ROOT);
            if (!name.endsWith(".html") && !name.endsWith(".htm")) {
                throw new InvalidInputException(
                        "--report writes a web page, so name a file that ends in .html, not \"%s\".", file);
            }
            files.writing(file, "--report", ReportFiles::isReport);
        }
        if (folder != null && !Files.exists(folder)) {
            files.writing(folder, "--export", any -> false);
        } else if (folder != null && !(Files.isDirectory(folder) && Files.isWritable(folder))) {
            throw new InvalidInputException(
                    "--export needs a folder that can be written to, which \"%s\" is not. Choose another name.",
                    folder);
        }
    }

    /** Writes what was asked for. */
    void write(
            Problem problem,
            Analysis analysis,
            Optional<Validation> validation,
            Presentation presentation,
            OutputFiles files)
            throws IOException {
        if (file == null && folder == null) {
            return;
        }
        Page page = Report.of(problem, analysis, validation, presentation);
        if (folder != null) {
            export(page.files(), folder, files);
        }
        if (file != null) {
            AtomicFile.write(file, page.toHtml());
        }
    }

    private static boolean isReport(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(HEAD_BYTES), StandardCharsets.UTF_8).contains(SIGNATURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void export(Map<String, String> texts, Path folder, OutputFiles files) throws IOException {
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
