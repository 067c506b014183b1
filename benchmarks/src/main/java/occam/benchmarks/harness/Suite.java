package occam.benchmarks.harness;

/**
 * A group of measurements. {@code benchmarks/run big-file} runs the public class {@code BigFileSuite}, in a JVM of its
 * own so that no other suite has trained the JIT.
 */
public interface Suite {
    /** Measures, and reports each result to the bench. */
    void run(Bench bench) throws Exception;
}
