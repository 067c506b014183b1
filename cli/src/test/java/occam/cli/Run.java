package occam.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** What one command, run in this process, returned and printed. */
record Run(int status, String out, String err) {
    /** Runs a command; arguments such as paths and numbers are given as their text. */
    static Run of(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status =
                Main.run(out, err, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    /** Returns this run, or fails with its error. */
    Run succeeded() {
        if (status != 0) {
            throw new AssertionError("Exit status " + status + ": " + err);
        }
        return this;
    }

    /** Returns the message of a run that was refused as bad input, or fails. */
    String refusal() {
        if (status != 2 || !out.isEmpty()) {
            throw new AssertionError("Expected exit status 2 and no output, but got " + this);
        }
        return err;
    }

    List<String> lines() {
        return succeeded().out.lines().toList();
    }

    JsonNode json() {
        try {
            return new ObjectMapper().readTree(succeeded().out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
