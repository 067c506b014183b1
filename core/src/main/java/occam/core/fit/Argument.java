package occam.core.fit;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Words;
import occam.core.data.Role;

/** What follows the name of a form of B, after a colon. */
@SuppressWarnings("ImmutableEnumChecker") // its array never leaves it
enum Argument {
    NONE("", 0, 0),
    FILE(":FILE", 0, 0),
    NUMBER(":COL", 1, 1, Role.Kind.NUMBER),
    NUMBERS(":COLS", 1, Integer.MAX_VALUE, Role.Kind.NUMBER),
    TIME("[:TIME]", 0, Integer.MAX_VALUE, Role.Kind.NUMBER),
    LABEL(":COL", 1, 1, Role.Kind.LABEL),
    UNIT_AND_SLOPE(":COL[/X]", 1, 2, Role.Kind.LABEL, Role.Kind.NUMBER),
    TIME_AND_CYCLE(":TIME/CYCLE", 2, 2, Role.Kind.NUMBER),
    PLACE(":X,Y", 2, 2, Role.Kind.NUMBER, Role.Kind.NUMBER),
    LABELS(":COL,COL[,…]", 2, Integer.MAX_VALUE, Role.Kind.LABEL),
    UNIT_AND_TIME(":UNIT[,TIME]", 1, 2, Role.Kind.LABEL, Role.Kind.NUMBER);

    /** How messages show it. */
    final String usage;

    /** Whether there may be any number of numeric columns, as of coordinates. They then stay features too. */
    final boolean repeats;

    private final int least;
    private final int most;
    private final Role.Kind[] roles;

    Argument(String usage, int least, int most, Role.Kind... roles) {
        this.usage = usage;
        this.repeats = most == Integer.MAX_VALUE && roles[0] == Role.Kind.NUMBER;
        this.least = least;
        this.most = most;
        this.roles = roles;
    }

    /** Returns the columns that a text names. A lone column needs no quotes round its commas. */
    List<String> split(String text) {
        if (this == TIME_AND_CYCLE) {
            return Stream.of(text.split("/(?=[^/]*$)")).map(String::strip).toList();
        }
        if (this == UNIT_AND_SLOPE) {
            return Stream.of(text.split("(?<!\\\\)/(?=.)", 2))
                    .map(String::strip)
                    .map(name -> name.replace("\\/", "/").replace("\\,", ","))
                    .toList();
        }
        return most > 1 ? Words.list(text) : List.of(text);
    }

    /** Returns whether so many words will do. */
    boolean takes(int words) {
        return words >= least && words <= most;
    }

    /** Returns the roles of the words that are columns. */
    Stream<Role> rolesOf(List<String> words) {
        return IntStream.range(0, most > 2 ? words.size() : Math.min(words.size(), roles.length))
                .mapToObj(j -> new Role(words.get(j), roles[most > 2 ? 0 : j], List.of()));
    }
}
