package occam.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Lets a failed write end the command. A {@code PrintWriter} would swallow it and go on computing for nobody. */
final class StrictOutput extends OutputStream {
    private final OutputStream target;

    /** Standard output could not be written. */
    static final class Failure extends UncheckedIOException {
        private static final long serialVersionUID = 1L;

        private Failure(IOException cause) {
            super(cause.getMessage(), cause);
        }

        /** Returns whether the reader, such as {@code head}, merely had enough. */
        boolean isClosedPipe() {
            return String.valueOf(getMessage()).contains("pipe");
        }
    }

    StrictOutput(OutputStream target) {
        this.target = target;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            target.write(bytes, offset, length);
            target.flush();
        } catch (IOException e) {
            throw new Failure(e);
        }
    }
}
