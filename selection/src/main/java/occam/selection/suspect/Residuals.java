package occam.selection.suspect;

import java.util.List;
import java.util.function.ToDoubleFunction;
import occam.core.data.Dataset;
import occam.selection.check.Scan;

/**
 * What a quick model leaves of a sample of the rows, by output and in units of each row's sd.
 *
 * @param straight those of the model without its curves and products, a few of which can imitate the effects of any clusters
 * @param unfitted those of the model without features, if many smooth ones could imitate any series
 * @param fixed the columns whose effects are absorbed or forced
 */
public record Residuals(
        Scan scan,
        Axes axes,
        List<double[]> left,
        List<double[]> straight,
        List<double[]> unfitted,
        List<String> fixed) {
    Dataset rows() {
        return scan.sample();
    }

    double charge() {
        return Suspect.charge(scan.products().rows());
    }

    /** Adds up a gain over the outputs. */
    static double sum(List<double[]> outputs, ToDoubleFunction<double[]> gain) {
        return outputs.stream().mapToDouble(gain).sum();
    }
}
