package occam.benchmarks.harness;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;

/**
 * A process that has ended well.
 *
 * @param seconds its wall time, start-up included
 * @param peakMegabytes its largest resident size, or 0 where the system does not tell
 * @param output what it wrote to standard output
 */
public record Run(double seconds, double peakMegabytes, String output) {
    /** Returns the JSON object that it printed, from the last line that opens one. */
    public JsonNode json() {
        try {
            return new ObjectMapper().readTree(output.substring(output.lastIndexOf("\n{") + 1));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the seconds that a peer says its work took, or that Occam took after reading, the JIT's warming up included. */
    public double work() {
        return number(json().required("seconds").isObject() ? "seconds/compute" : "seconds");
    }

    /** Returns the number at a path such as {@code "seconds/compute"} in that object, and fails if there is none. */
    public double number(String path) {
        return Double.parseDouble(json().requiredAt("/" + path).asText());
    }
}
