package occam.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.pipeline.format.AtomicFile;

/**
 * Checks, before any work starts, that each output can be written and would replace no input or other output, nor
 * without --force a file of another kind.
 */
final class OutputFiles {
    private final boolean force;

    private final Map<Path, String> taken = new LinkedHashMap<>();

    OutputFiles(boolean force) {
        this.force = force;
    }

    void reading(Path file, String as) {
        taken.put(file, as);
    }

    /** Checks an output. {@code isOwn} tells whether an existing file is one that this option wrote. */
    void writing(Path file, String option, Predicate<Path> isOwn) {
        AtomicFile.requireWritable(file);
        taken.forEach((other, use) -> requireApart(file, option, other, use));
        if (AtomicFile.holdsOther(file, isOwn)) {
            taken.forEach((other, use) -> requireOutside(file, option, other, use));
            if (!force) {
                throw new InvalidInputException(
                        "%s would replace \"%s\", which is not a file that %s wrote. Choose another name, or add --force.",
                        option, file, option);
            }
        }
        taken.put(file, option);
    }

    /** Returns a name from its last dot on, in lower case. */
    static String ending(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return name.substring(Math.max(0, name.lastIndexOf('.')));
    }

    /** Returns whether a file has a signature within its first so many bytes. */
    static boolean opensWith(Path file, int bytes, String signature) {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(bytes), StandardCharsets.ISO_8859_1).contains(signature);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void requireApart(Path output, String option, Path other, String use) {
        if (isSame(output, other)) {
            throw new InvalidInputException(
                    "%s \"%s\" would overwrite the file given as %s. Choose another name.", option, output, use);
        }
    }

    /** Each file of the folder is compared, since it may be a link to another place. */
    private static void requireOutside(Path output, String option, Path folder, String use) {
        if (!Files.isDirectory(folder)) {
            return;
        }
        try (Stream<Path> parts = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            if (parts.anyMatch(part -> isSame(output, part))) {
                throw new InvalidInputException(
                        "%s \"%s\" would overwrite a part of the folder given as %s. Choose another name.",
                        option, output, use);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isSame(Path a, Path b) {
        try {
            return (Files.exists(a) && Files.exists(b))
                    ? Files.isSameFile(a, b)
                    : a.toAbsolutePath().normalize().equals(b.toAbsolutePath().normalize());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
