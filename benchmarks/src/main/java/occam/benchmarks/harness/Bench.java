package occam.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What a suite works with: child processes, peers, a scratch folder and the table of results. */
public final class Bench extends SuiteTable implements AutoCloseable {
    private final Path root;
    private final Path scratch;

    Bench(Path root) throws IOException {
        this.root = root.toAbsolutePath();
        this.scratch = Files.createTempDirectory("occam-benchmark");
        Runtime.getRuntime().addShutdownHook(new Thread(this::close)); // gigabytes must not outlive Ctrl-C
    }

    /** Returns the number of threads that Occam and its peers get, unless a measurement is about threads. */
    public int threads() {
        return Runtime.getRuntime().availableProcessors();
    }

    /** Returns a path in a folder that is deleted when the suite ends. */
    public Path scratch(String name) {
        return scratch.resolve(name);
    }

    /** Returns a file of the project, by its path from the root. */
    public Path file(String path) {
        return root.resolve(path);
    }

    /** Returns a class's {@code main} as a command for a new JVM, with options such as {@code "-Xmx256m"}. */
    public Command java(Class<?> main, String... jvmOptions) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new Command(List.of(java), Map.of(), scratch)
                .with((Object[]) jvmOptions)
                .with("-cp", System.getProperty("java.class.path"), main.getName());
    }

    /** Returns the launcher as a command, with options such as {@code "-Xmx256m"}. */
    public Command occam(String... jvmOptions) {
        return new Command(
                List.of(root.resolve("occam").toString()), Map.of("JAVA_OPTS", String.join(" ", jvmOptions)), scratch);
    }

    /** Returns an R script from {@code benchmarks/peers}, or reports a skip if a package that it needs is missing. */
    public Optional<Command> r(String script, String... packages) {
        String probe = "for (p in commandArgs(TRUE)) cat(p, ' ', format(packageVersion(p)), '\\n', sep = '')";
        return peer("Rscript", "-e", probe, script, packages);
    }

    /**
     * Returns a Python script from {@code benchmarks/peers}, to be run by {@code $PYTHON}, or reports a skip if a module
     * that it imports is missing.
     */
    public Optional<Command> python(String script, String... modules) {
        String probe = "import sys\nfor m in sys.argv[1:]: print(m, __import__(m).__version__)";
        return peer(Objects.requireNonNullElse(System.getenv("PYTHON"), "python3"), "-c", probe, script, modules);
    }

    private Optional<Command> peer(String program, String flag, String probe, String script, String[] packages) {
        try {
            Run versions = new Command(List.of(program, flag, probe), Map.of(), scratch).run((Object[]) packages);
            versions.output().lines().forEach(this::version);
        } catch (Command.Failure e) {
            remark("Skipped `" + script + "`: it needs " + program + " with " + String.join(", ", packages) + ".");
            return Optional.empty();
        }
        String path = root.resolve("benchmarks/peers").resolve(script).toString();
        return Optional.of(new Command(List.of(program, path), Map.of(), scratch).withThreads(threads()));
    }

    @Override
    public synchronized void close() {
        if (Files.exists(scratch)) {
            try (Stream<Path> paths = Files.walk(scratch)) {
                paths.sorted(Comparator.reverseOrder())
                        .forEach(path -> path.toFile().delete());
            } catch (IOException e) {
                System.err.println("Could not delete " + scratch + ": " + e);
            }
        }
    }

    /** Runs one suite and prints its section of the report. Takes the project's root folder, the suite's name and its class. */
    public static void main(String[] args) throws Exception {
        Suite suite =
                Class.forName(args[2]).asSubclass(Suite.class).getConstructor().newInstance();
        try (Bench bench = new Bench(Path.of(args[0]))) {
            try {
                suite.run(bench);
            } finally {
                System.out.println(bench.markdown(args[1]));
            }
        }
    }
}
