package occam.core;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one stage of an analysis chose, and why. Warnings, provenance, folds and influence all read these. */
public interface Decision {
    /** The stages that decide something, in the order in which they run. */
    enum Stage {
        /** Which likelihood the target has. */
        FAMILY,
        /** Which cells and rows are used. */
        ROWS,
        /** Which effects are curved, and which columns act in pairs. */
        SHAPES,
        /** How the rows depend on each other, and how their noise varies. */
        NOISE,
        /** Which columns restate the target. */
        LEAKS,
        /** How the subsets are searched. */
        SEARCH
    }

    /** Returns the stage, which is {@link Stage#ROWS} unless a kind says otherwise. */
    default Stage stage() {
        return Stage.ROWS;
    }

    /** Returns what was chosen, in a word or as an option would spell it. */
    String choice();

    /** Returns what was chosen and why, in whole sentences. */
    String reason();

    /** Returns whether the reason is a warning too. */
    default boolean warns() {
        return true;
    }

    /** Returns what a saved model records of it. */
    default Map<String, String> provenance() {
        return Map.of();
    }

    /** Returns the decisions of one kind. */
    static <D extends Decision> Stream<D> among(List<Decision> decisions, Class<D> kind) {
        return decisions.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** A decision that no later stage reads. */
    record Note(Stage stage, String choice, String reason, boolean warns) implements Decision {}

    /** These columns probably leak the target. They stay in the analysis. */
    record Leaked(List<String> columns, String reason) implements Decision {
        /** The end of a warning of a fit that is too good, which is needless once the columns are named. */
        public static final String HINT = " If the target leaks into a feature, leave that out with --ignore.";

        @Override
        public Stage stage() {
            return Stage.LEAKS;
        }

        @Override
        public String choice() {
            return String.join(",", columns);
        }
    }

    /** These values, by column, were read as missing. */
    record CodedGaps(Map<String, List<Double>> codes, String reason) implements Decision {
        @Override
        public String choice() {
            return "codes";
        }
    }

    /**
     * So many rows were left out as copies of others.
     *
     * @param made those data rows, counted from 0, unless they are exact copies
     */
    record CopiedRows(long count, Set<Long> made, String reason) implements Decision {
        @Override
        public String choice() {
            return "copies";
        }

        @Override
        public Map<String, String> provenance() {
            return Map.of(made.isEmpty() ? "copies" : "near-copies", String.valueOf(count));
        }
    }

    /** These far rows, counted from 1 among the data rows, were set aside for their cells in these columns. */
    record SetAside(List<Long> rows, List<String> columns, String reason) implements Decision {
        /** Returns the rows that any of these decisions set aside. */
        public static List<Long> among(List<Decision> decisions) {
            return Decision.among(decisions, SetAside.class)
                    .flatMap(far -> far.rows.stream())
                    .toList();
        }

        @Override
        public String choice() {
            return "set-aside";
        }

        @Override
        public Map<String, String> provenance() {
            return Map.of(choice(), rows.stream().map(String::valueOf).collect(Collectors.joining(",")));
        }
    }
}
