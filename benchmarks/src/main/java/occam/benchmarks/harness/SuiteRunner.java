package occam.benchmarks.harness;

import java.nio.file.Path;

/** Runs one suite and prints its section of the report. */
public final class SuiteRunner {
    private SuiteRunner() {}

    /** Takes the project's root folder, the suite's name and its class. */
    public static void main(String[] args) throws Exception {
        Suite suite =
                Class.forName(args[2]).asSubclass(Suite.class).getConstructor().newInstance();
        try (Bench bench = new Bench(Path.of(args[0]))) {
            try {
                suite.run(bench);
            } finally {
                System.out.println(bench.results().markdown(args[1]));
            }
        }
    }
}
