package occam.experiments;

import java.util.List;
import java.util.Optional;

/**
 * A data set as an experiment used it.
 *
 * @param name what results call it
 * @param rows those that every method could use, in the first sample and apart from a test set
 * @param features the candidates of all the methods together
 * @param samples how many were generated, or 1
 * @param splits how the rows were divided
 * @param sha256 of the values as they were read
 * @param step its place in a numeric grid, if it has one
 * @param methods those that ran on it
 * @param failed those of them that failed in a fold
 */
public record DataSummary(
        String name,
        int rows,
        int features,
        int samples,
        Splits splits,
        String sha256,
        Optional<Data.Step> step,
        List<String> methods,
        List<String> failed) {
    /** Copies the names. */
    public DataSummary {
        methods = List.copyOf(methods);
        failed = List.copyOf(failed);
    }
}
