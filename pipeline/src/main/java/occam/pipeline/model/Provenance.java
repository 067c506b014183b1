package occam.pipeline.model;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import occam.core.Seeds;
import occam.core.Words;

/**
 * Where a model came from. It holds no time or path, so that the same job saves the same bytes.
 *
 * @param version the release of Occam that fitted it
 * @param command select, fit, compare or partition
 * @param options every option, spelled as on the command line
 * @param seed the seed of any random search
 * @param rows how many training rows were used
 * @param dataHash a fingerprint of those rows; empty if the analysis saw only their statistics
 */
public record Provenance(
        String version, String command, Map<String, String> options, long seed, long rows, String dataHash) {
    /** Copies the options. */
    public Provenance {
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    /** Describes a model fitted by this release, with the seed that the options give. */
    public static Provenance of(String command, Map<String, String> options, long rows, String dataHash) {
        long seed = options.containsKey("seed") ? Words.wholeNumber("--seed", options.get("seed")) : Seeds.DEFAULT;
        return new Provenance(currentVersion(), command, options, seed, rows, dataHash);
    }

    /** Returns this release's version, such as 0.1.0. */
    public static String currentVersion() {
        try (InputStream in = Objects.requireNonNull(Provenance.class.getResourceAsStream("version.txt"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
