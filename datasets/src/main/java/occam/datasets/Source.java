package occam.datasets;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Bytes that can be read any number of times, and what to call them in a message. */
record Source(String name, Opener opener) {
    interface Opener {
        InputStream open() throws IOException;
    }

    static Source of(String name, byte[] bytes) {
        return new Source(name, () -> new ByteArrayInputStream(bytes));
    }

    InputStream open() throws IOException {
        return opener.open();
    }
}
