package occam.pipeline.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import occam.core.InvalidInputException;

/** Writes a file whole or not at all, so that a crash or a full disk leaves what was there before. */
public final class AtomicFile {
    private static final String DRAFT =
            ".occam-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-";

    private AtomicFile() {}

    /** Fails with advice unless the file could be written now. Call it before long work. */
    public static void requireWritable(Path file) {
        if (Files.isDirectory(file)) {
            throw new InvalidInputException("Cannot write \"%s\": it is a folder. Name a file in it.", file);
        }
        Path folder = folderOf(file);
        if (!Files.isDirectory(folder)) {
            throw new InvalidInputException("Cannot write \"%s\": there is no folder \"%s\". Create it.", file, folder);
        }
        if ((Files.exists(file) && !Files.isWritable(file)) || (!isDevice(file) && !Files.isWritable(folder))) {
            throw new InvalidInputException("Cannot write \"%s\": permission is denied. Choose another place.", file);
        }
    }

    /** Returns whether writing would replace content that {@code isOwn} does not know as an earlier output. */
    public static boolean holdsOther(Path file, Predicate<Path> isOwn) {
        try {
            return Files.isRegularFile(file) && Files.size(file) > 0 && !isOwn.test(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes text as UTF-8. An existing file keeps its permissions, and a symbolic link stays one. */
    public static void write(Path file, String text) {
        requireWritable(file);
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        try {
            if (isDevice(file)) {
                Files.write(file, bytes);
            } else {
                replace(Files.exists(file) ? file.toRealPath() : file, bytes);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("\"" + file + "\" was not written (" + e.getMessage() + ").", e);
        }
    }

    private static void replace(Path file, byte[] bytes) throws IOException {
        // The JVM remembers each name to delete on exit, so a thread keeps to one.
        Path draft = folderOf(file).resolve(DRAFT + Thread.currentThread().getId() + ".tmp");
        try {
            if (draft.getFileSystem().equals(FileSystems.getDefault())) {
                draft.toFile().deleteOnExit(); // Ctrl-C runs no finally block
            }
            Files.createFile(draft);
            if (Files.exists(file) && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
            }
            Files.write(draft, bytes, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNull(file.toAbsolutePath().getParent());
    }

    /** A pipe or a device must be written to, not replaced. */
    private static boolean isDevice(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file);
    }
}
