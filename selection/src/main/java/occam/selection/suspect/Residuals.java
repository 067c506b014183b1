package occam.selection.suspect;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import occam.core.data.Dataset;
import occam.core.data.Term;
import occam.selection.check.Scan;

/**
 * What a quick model leaves of a sample of the rows, by output and in units of each row's sd.
 *
 * @param straight those of the model without its curves and products, a few of which can imitate the effects of any clusters
 * @param features the quick model's
 * @param among gives those of the model that may have only some terms
 * @param fixed the columns whose effects are absorbed or forced
 */
public record Residuals(
        Scan scan,
        Axes axes,
        List<double[]> left,
        List<double[]> straight,
        Set<String> features,
        Function<Predicate<Term>, List<double[]>> among,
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
