package occam.experiments.method;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.table.Table;

/** What a method learnt from the training rows. */
public interface Fitted {
    /**
     * Returns the distribution of each row's target, in order. The table has no target column. A method without
     * uncertainty returns a {@link occam.core.probability.PointMass}, and then has no log score or coverage.
     * Classes are forecast by a {@link occam.core.family.ClassForecast}, and counts by a {@link occam.core.family.CountForecast}.
     */
    List<Distribution> predict(Table rows);

    /** Returns the names of the features that the method chose. */
    List<String> selected();

    /** Returns each feature's inclusion probability; by default 1 for those selected. The rest count as 0. */
    default Map<String, Double> inclusion() {
        Map<String, Double> inclusion = new LinkedHashMap<>();
        selected().forEach(feature -> inclusion.put(feature, 1.0));
        return inclusion;
    }

    /** Returns the mean coefficient of each encoded column, in the data's units, if the method has coefficients. */
    default Map<String, Double> coefficients() {
        return Map.of();
    }

    /** Returns the 95% interval of a column's coefficient, if the method has intervals. One left out is exactly 0. */
    default Optional<Interval> interval(String column) {
        return Optional.empty();
    }

    /** Returns the block of each training row, if the method partitions them. */
    default List<Integer> blocks() {
        return List.of();
    }

    /** Returns the probability of each model that the method weighed, by name and the winner first, if it has any. */
    default Map<String, Double> models() {
        return Map.of();
    }

    /** Returns what the user should know before trusting this fit. */
    default List<String> warnings() {
        return List.of();
    }
}
