package occam.experiments.method;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import occam.core.fit.GivenMatrix;
import occam.core.fit.Noise;
import occam.datasets.MatrixFile;

/** Turns a command's options into a method's: the seed goes, and options about the fitted model come. */
final class Options {
    private static final String SEED = "seed";

    private Options() {}

    static List<String> names(List<String> ofCommand, String... more) {
        return Stream.concat(ofCommand.stream().filter(name -> !name.equals(SEED)), Stream.of(more))
                .toList();
    }

    static GivenMatrix matrix(String file) {
        return MatrixFile.read(Path.of(file));
    }

    static List<String> featureRoles(List<Noise> noises) {
        return noises.stream()
                .filter(Noise::keepsColumnsAsFeatures)
                .flatMap(noise -> noise.columns().stream())
                .toList();
    }

    static Map<String, String> describe(Map<String, String> ofCommand, Map<String, Object> more) {
        Map<String, String> options = new LinkedHashMap<>(ofCommand);
        options.remove(SEED);
        more.keySet().stream().sorted().forEach(name -> options.put(name, String.valueOf(more.get(name))));
        return options;
    }
}
