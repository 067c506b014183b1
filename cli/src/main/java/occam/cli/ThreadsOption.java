package occam.cli;

import occam.core.Execution;
import occam.core.Words;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --threads} option. */
final class ThreadsOption {
    @Option(names = "--threads", paramLabel = "N", description = "Threads to use (default: all cores).")
    private @Nullable String threads;

    Execution execution() {
        return threads == null ? Execution.DEFAULTS : Execution.DEFAULTS.withThreads(Words.count("--threads", threads));
    }
}
