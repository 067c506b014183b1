package occam.selection.space;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable set of a {@link ModelSpace}'s units, of any size. Smaller sets sort first. */
public final class Subset implements Comparable<Subset>, Serializable {
    private static final long serialVersionUID = 1L;

    public static final Subset EMPTY = new Subset(new int[0]);

    private final int[] units;

    private Subset(int[] sorted) {
        this.units = sorted;
    }

    /** Takes the first {@code count} entries, in any order. */
    public static Subset of(int[] units, int count) {
        int[] sorted = Arrays.copyOf(units, count);
        Arrays.sort(sorted);
        return new Subset(sorted);
    }

    /** Takes units in any order. */
    public static Subset of(int[] units) {
        return of(units, units.length);
    }

    public IntStream stream() {
        return Arrays.stream(units);
    }

    public int size() {
        return units.length;
    }

    public int get(int index) {
        return units[index];
    }

    public boolean contains(int unit) {
        return Arrays.binarySearch(units, unit) >= 0;
    }

    /** Returns this set with the unit added if it is out, or removed if it is in. */
    public Subset flip(int unit) {
        int found = Arrays.binarySearch(units, unit);
        int[] flipped = Arrays.copyOf(units, units.length + (found >= 0 ? -1 : 1));
        if (found >= 0) {
            System.arraycopy(units, found + 1, flipped, found, flipped.length - found);
        } else {
            int at = -found - 1;
            flipped[at] = unit;
            System.arraycopy(units, at, flipped, at + 1, units.length - at);
        }
        return new Subset(flipped);
    }

    @Override
    public int compareTo(Subset other) {
        return size() != other.size() ? Integer.compare(size(), other.size()) : Arrays.compare(units, other.units);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Subset subset && Arrays.equals(units, subset.units);
    }

    @Override
    public int hashCode() {
        int hash = 0;
        for (int unit : units) {
            hash = (hash + unit + 1) * 0x9e3779b1;
        }
        return hash;
    }

    @Override
    public String toString() {
        return Arrays.toString(units);
    }

    /** Returns the units that the other set lacks. */
    public Subset without(Subset other) {
        return where(unit -> !other.contains(unit));
    }

    /** Returns the units that pass a test. */
    public Subset where(IntPredicate test) {
        int[] left = new int[units.length];
        int count = 0;
        for (int unit : units) {
            if (test.test(unit)) {
                left[count++] = unit;
            }
        }
        return new Subset(Arrays.copyOf(left, count));
    }
}
