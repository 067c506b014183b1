package occam.experiments.method;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.family.Family;
import occam.pipeline.Problem;

/**
 * A way to learn a target from a table. Several threads call one instance at once, so keep no state between fits,
 * and take every random number from the seed. {@link NumericMethod} is the shorter way for a method that wants numbers.
 */
@FunctionalInterface
public interface Method {
    /** Learns from one fold's training rows, which are all that the problem holds. */
    Fitted fit(Problem training, long seed);

    /** Returns an outside program that is run in a folder, as the manual describes. Its option is {@code time-limit}. */
    static Method ofProgram(List<String> command, Path folder) {
        return new Program(List.copyOf(command), folder.toAbsolutePath(), 600, Family.GAUSSIAN, List.of());
    }

    /** Returns the options that a spec may set. */
    default List<String> optionNames() {
        return List.copyOf(describe().keySet());
    }

    /** Returns a copy with one option set. */
    default Method with(String option, String text) {
        throw new InvalidInputException("This method has no option \"%s\".", option);
    }

    /** Returns a copy with one option set to a list, by default as its entries joined by commas. */
    default Method with(String option, List<String> texts) {
        return with(option, String.join(",", texts));
    }

    /** Returns the options' values, for the manifest. Results are never resumed under other values. */
    default Map<String, String> describe() {
        return Map.of();
    }

    /** Returns the columns that the method reads as weights, groups or an order, and not as features. */
    default List<Role> roles() {
        return List.of();
    }

    /** Returns those columns of {@link #roles} that are features all the same, as coordinates may be. */
    default List<String> featureRoles() {
        return List.of();
    }

    /**
     * Returns the method as it fits a data set's kind of target, or nothing if it only fits lines. It is asked before any fit.
     *
     * @param labels the classes, if there are any. A {@link NumericMethod} gets each row's position among them as its target
     */
    default Optional<Method> under(Family family, List<String> labels) {
        return Optional.of(this);
    }

    /** Throws {@link InvalidInputException} if an option does not suit data with these features. No fit has run yet. */
    default void check(Layout layout) {}
}
