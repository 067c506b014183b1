package occam.core.fit.noise;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Words;
import occam.core.data.Role;
import occam.core.predict.NoiseLaw;
import org.jspecify.annotations.Nullable;

/**
 * All that the rest of Occam knows of a form of B. Each form declares one, and {@code Noise.Kind} names it.
 *
 * @param argument what follows its name, after a colon
 * @param fixable the hyperparameters that a user may fix
 * @param law the record that forecasts a new row's noise, and is saved
 * @param action what it does to the rows
 * @param form makes it from the rows; null for scalar noise and random effects that only a joint form has
 */
public record NoiseType(
        Argument argument,
        List<String> fixable,
        Class<? extends NoiseLaw> law,
        Action action,
        @Nullable Function<NoiseSetting, NoiseForm> form) {
    /** What a form does to the rows. */
    public enum Action {
        /** Gives them known weights, or none. */
        WEIGHS,
        /** Gives them variances of their own. */
        SCALES,
        /** Adds an effect that those of one level share. */
        SHARES,
        /** Adds an effect that is made of {@link Piece pieces}. */
        SMOOTHS,
        /** Correlates them over time. */
        PERSISTS,
        /** Needs a matrix over them all. */
        DENSE
    }

    /**
     * The columns that a form reads.
     *
     * @param usage how messages show them
     * @param roles makes the role of each, in order
     * @param repeats whether there may be any number like the last, as of coordinates; they then stay features too
     */
    public record Argument(String usage, List<Function<String, Role>> roles, boolean repeats) {
        static final Argument NONE = new Argument("", List.of(), false);
        static final Argument NUMBER = new Argument(":COL", List.of(Role::number), false);
        static final Argument NUMBERS = new Argument(":COLS", List.of(Role::number), true);
        static final Argument TIME = new Argument("[:TIME]", List.of(Role::number), true);
        static final Argument LABEL = new Argument(":COL", List.of(Role::label), false);
        static final Argument UNIT_AND_SLOPE = new Argument(":COL[/X]", List.of(Role::label, Role::number), false);
        static final Argument TIME_AND_CYCLE = new Argument(":TIME/CYCLE", List.of(Role::number), false);
        static final Argument PLACE = new Argument(":X,Y", List.of(Role::number, Role::number), false);
        static final Argument LABELS = new Argument(":COL,COL", List.of(Role::label, Role::label), false);
        static final Argument UNIT_AND_TIME = new Argument(":UNIT,TIME", List.of(Role::label, Role::number), false);

        /** A file that holds a matrix. */
        public static final Argument FILE = new Argument(":FILE", List.of(), false);

        /** Returns the columns that a text names. A lone column needs no quotes round its commas. */
        public List<String> split(String text) {
            if (equals(TIME_AND_CYCLE)) {
                return Stream.of(text.split("/(?=[^/]*$)")).map(String::strip).toList();
            }
            if (equals(UNIT_AND_SLOPE)) {
                return Stream.of(text.split("(?<!\\\\)/(?=.)", 2))
                        .map(String::strip)
                        .map(name -> name.replace("\\/", "/").replace("\\,", ","))
                        .toList();
            }
            return repeats || roles.size() > 1 ? Words.list(text) : List.of(text);
        }

        /** Returns whether this many columns will do. */
        public boolean takes(int columns) {
            return (repeats ? columns >= roles.size() : columns == roles.size() + (equals(TIME_AND_CYCLE) ? 1 : 0))
                    || (columns == roles.size() - 1 && (equals(TIME) || equals(UNIT_AND_SLOPE)));
        }

        /** Returns the roles of the columns. */
        public List<Role> rolesOf(List<String> columns) {
            return IntStream.range(0, repeats ? columns.size() : Math.min(columns.size(), roles.size()))
                    .mapToObj(j -> roles.get(Math.min(j, roles.size() - 1)).apply(columns.get(j)))
                    .toList();
        }
    }
}
