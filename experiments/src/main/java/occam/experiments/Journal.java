package occam.experiments;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import occam.core.InvalidInputException;

/**
 * A journal with one line of JSON for each cell, and the lock that keeps a second run out of the folder. Each line
 * carries the fingerprint of its experiment, so no accident with the other files can pass it off as another's.
 */
final class Journal implements Closeable {
    private static final ObjectMapper JSON = new ObjectMapper();

    record Line(String fingerprint, int cell, CellOutcome outcome) {}

    // Unlike a channel, this stays open when a thread is interrupted.
    private final RandomAccessFile file;
    private final String fingerprint;
    private final Map<Integer, CellOutcome> finished = new HashMap<>();

    Journal(Path path, String fingerprint) throws IOException {
        this.file = new RandomAccessFile(path.toFile(), "rw");
        this.fingerprint = fingerprint;
        if (!lock()) {
            file.close();
            throw new InvalidInputException(
                    "Another run is writing to %s. Wait for it, or choose another --out.", path.getParent());
        }
    }

    private boolean lock() throws IOException {
        try {
            return file.getChannel().tryLock() != null;
        } catch (OverlappingFileLockException e) {
            return false;
        }
    }

    /** Reads the earlier runs' cells, and ends any line that a kill cut short. */
    void resume() throws IOException {
        byte[] bytes = new byte[Math.toIntExact(file.length())];
        file.readFully(bytes);
        new String(bytes, StandardCharsets.UTF_8).lines().forEach(this::read);
        if (bytes.length > 0 && bytes[bytes.length - 1] != '\n') {
            file.write('\n');
        }
    }

    void clear() throws IOException {
        file.setLength(0);
    }

    private void read(String text) {
        try {
            Line line = JSON.readValue(text, Line.class);
            if (fingerprint.equals(line.fingerprint)) {
                finished.put(line.cell, line.outcome);
            }
        } catch (JsonProcessingException cutShort) {
            // Its cell runs again.
        }
    }

    /** Returns the cells that succeeded in earlier runs, by their place in the plan. */
    Map<Integer, CellOutcome> finished() {
        return finished;
    }

    /** Records a cell, from any thread. */
    synchronized void add(int cell, CellOutcome outcome) {
        try {
            String line = JSON.writeValueAsString(new Line(fingerprint, cell, outcome)) + "\n";
            file.write(line.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized void close() throws IOException {
        file.close();
    }
}
