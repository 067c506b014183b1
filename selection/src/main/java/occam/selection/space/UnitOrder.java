package occam.selection.space;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;

/** The order in which an enumeration decides on units. */
public final class UnitOrder {
    private UnitOrder() {}

    /** Returns the units, the fragile ones and then those of a good model first, but parents before dependants. */
    public static int[] of(ModelSpace space, Subset good) {
        Set<Integer> placed = new LinkedHashSet<>();
        BitSet met = new BitSet();
        Stream.of(Arrays.stream(space.units(each -> each.fragile)), good.stream(), IntStream.range(0, space.count()))
                .forEach(units -> units.forEach(unit -> place(space, unit, met, placed)));
        return placed.stream().mapToInt(unit -> unit).toArray();
    }

    private static void place(ModelSpace space, int unit, BitSet met, Set<Integer> placed) {
        if (!met.get(unit)) {
            met.set(unit);
            Arrays.stream(space.unit(unit).needs)
                    .flatMapToInt(Arrays::stream)
                    .forEach(parent -> place(space, parent, met, placed));
            placed.add(unit);
        } else if (!placed.contains(unit)) {
            throw new InvalidInputException(
                    "Two groups each hold a parent of a feature in the other, so neither can enter first. Join them"
                            + " into one --group, or use --heredity none.");
        }
    }
}
