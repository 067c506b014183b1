package occam.core.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;

/**
 * Numbers for named things, such as feature columns: one for all ({@code 2}), one for each in order ({@code 2,0,1}),
 * or some by name ({@code dose=2,age=1}).
 *
 * @param listed the numbers without names
 * @param named the numbers with names
 */
public record Values(List<Double> listed, Map<String, Double> named) {
    /** No numbers. */
    public static final Values NONE = new Values(List.of(), Map.of());

    /** Checks that the numbers are finite, and that either all or none have names. */
    public Values {
        listed = List.copyOf(listed);
        named = Collections.unmodifiableMap(new LinkedHashMap<>(named));
        if (!listed.isEmpty() && !named.isEmpty()) {
            throw new InvalidInputException("Give every number a name, as in a=1,b=2, or give none a name.");
        }
        if (!Stream.concat(listed.stream(), named.values().stream()).allMatch(Double::isFinite)) {
            throw new InvalidInputException("Every number must be finite, not %s.", listed.isEmpty() ? named : listed);
        }
    }

    /** Returns one number for all, or one for each in order. */
    public static Values of(double... values) {
        return new Values(Arrays.stream(values).boxed().toList(), Map.of());
    }

    /** Reads the text of the named option. */
    public static Values parse(String option, String text) {
        List<Double> listed = new ArrayList<>();
        Map<String, Double> named = new LinkedHashMap<>();
        for (String entry : Words.numbered(text, '=')) {
            int sign = entry.lastIndexOf('=');
            double value = Words.number(option, entry.substring(sign + 1));
            if (sign < 0) {
                listed.add(value);
            } else {
                named.put(entry.substring(0, sign).strip(), value);
            }
        }
        return new Values(listed, named);
    }

    /** Returns a copy with one more named number. */
    public Values with(String name, double value) {
        Map<String, Double> more = new LinkedHashMap<>(named);
        more.put(name, value);
        return new Values(listed, more);
    }

    /** Returns whether there are no numbers. */
    public boolean isEmpty() {
        return listed.isEmpty() && named.isEmpty();
    }

    /** Returns the one number that holds for all, if that is what was given. */
    OptionalDouble single() {
        return listed.size() == 1 ? OptionalDouble.of(listed.get(0)) : OptionalDouble.empty();
    }

    OptionalDouble get(String name) {
        Double value = named.get(name);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** Returns the named numbers whose names pass. */
    Values only(Predicate<String> wanted) {
        Map<String, Double> kept = new LinkedHashMap<>(named);
        kept.keySet().removeIf(wanted.negate());
        return new Values(List.of(), kept);
    }

    Stream<Double> all() {
        return Stream.concat(listed.stream(), named.values().stream());
    }

    /** Returns a number for each of the names, {@code otherwise} where none was given. */
    double[] over(String option, String what, List<String> names, double otherwise) {
        double[] values = new double[names.size()];
        if (listed.size() > 1 && listed.size() != names.size()) {
            throw new InvalidInputException(
                    "%s has %d numbers but there are %d %ss. Give one for all, one for each, or NAME=NUMBER.",
                    option, listed.size(), names.size(), what);
        }
        Arrays.setAll(values, j -> listed.size() > 1 ? listed.get(j) : single().orElse(otherwise));
        named.forEach((name, value) -> values[names.indexOf(Words.resolve(what, name, names))] = value);
        return values;
    }

    @Override
    public String toString() {
        return Stream.concat(
                        listed.stream().map(Words::spelling),
                        named.entrySet().stream().map(entry -> entry.getKey() + "=" + Words.spelling(entry.getValue())))
                .collect(Collectors.joining(","));
    }
}
