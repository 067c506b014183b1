package occam.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program to be timed as a whole process. It runs in the scratch folder. */
public record Command(List<String> words, Map<String, String> environment, Path folder) {
    private static final int POLL_MILLISECONDS = 25;

    /** The program could not be started, or ended with an error. */
    public static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Failure(String message) {
            super(message);
        }
    }

    /** Returns a copy whose BLAS and OpenMP libraries use this many threads. */
    public Command withThreads(int count) {
        Map<String, String> variables = new HashMap<>(environment);
        for (String library : List.of("OMP", "OPENBLAS", "MKL")) {
            variables.put(library + "_NUM_THREADS", Integer.toString(count));
        }
        return new Command(words, variables, folder);
    }

    /** Returns a copy that takes these arguments first, each as its {@code toString()}. */
    public Command with(Object... arguments) {
        return new Command(
                Stream.concat(words.stream(), Stream.of(arguments).map(String::valueOf))
                        .toList(),
                environment,
                folder);
    }

    /** Runs it several times and returns the quickest run. */
    public Run best(int repeats, Object... arguments) {
        return Stream.generate(() -> run(arguments))
                .limit(repeats)
                .min(Comparator.comparingDouble(Run::seconds))
                .orElseThrow();
    }

    /** Runs it once. */
    public Run run(Object... arguments) {
        try {
            return watch(with(arguments).words);
        } catch (IOException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("Interrupted.");
        }
    }

    private Run watch(List<String> line) throws IOException, InterruptedException {
        Path output = Files.createTempFile(folder, "stdout", ".txt");
        Path errors = Files.createTempFile(folder, "stderr", ".txt");
        ProcessBuilder builder = new ProcessBuilder(line)
                .directory(folder.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile());
        builder.environment().putAll(environment);
        long start = System.nanoTime();
        Process process = builder.start();
        double peak = 0;
        while (!process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, Machine.peakMegabytes(process.pid()));
        }
        double seconds = (System.nanoTime() - start) * 1e-9;
        if (process.exitValue() != 0) {
            throw new Failure(
                    line.get(0) + " ended with status " + process.exitValue() + ":\n" + Files.readString(errors));
        }
        return new Run(seconds, peak, Files.readString(output));
    }
}
