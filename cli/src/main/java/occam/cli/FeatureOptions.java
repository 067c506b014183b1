package occam.cli;

import java.util.ArrayList;
import java.util.List;
import occam.core.InvalidInputException;
import occam.core.encoding.EncodingOptions;
import picocli.CommandLine.Option;

/** The options that say which columns become features, and how. Those that take lists may repeat. */
final class FeatureOptions {
    @Option(names = "--features", paramLabel = "COLS", description = "The candidate columns (default: all).")
    private List<String> features = new ArrayList<>();

    @Option(names = "--ignore", paramLabel = "COLS", description = "Columns to leave out.")
    private List<String> ignore = new ArrayList<>();

    @Option(names = "--categorical", paramLabel = "COLS", description = "Columns whose numbers are codes.")
    private List<String> categorical = new ArrayList<>();

    @Option(names = "--numeric", paramLabel = "COLS", description = "Dates (as days) or identifiers to use as numbers.")
    private List<String> numeric = new ArrayList<>();

    @Option(names = "--missing", paramLabel = "RULE", description = "drop (default) incomplete rows, impute, or fail.")
    private String missing = "drop";

    @Option(
            names = "--min-level-rows",
            paramLabel = "N",
            description = "Pool levels with fewer rows (default: 5, or less below 100 rows).")
    private String minLevelRows = "auto";

    @Option(
            names = "--interactions",
            paramLabel = "TERMS",
            description = "Add products: all, a:b,a:c, or every pair among a,b,c.")
    private List<String> interactions = new ArrayList<>();

    @Option(
            names = "--powers",
            paramLabel = "DEGREE",
            description = "Add powers up to a degree: 2 for every number, or age:3,dose:2.")
    private List<String> powers = new ArrayList<>();

    EncodingOptions options() {
        EncodingOptions options = EncodingOptions.DEFAULTS
                .with("features", String.join(",", features))
                .with("ignore", String.join(",", ignore))
                .with("categorical", String.join(",", categorical))
                .with("numeric", String.join(",", numeric))
                .with("missing", missing)
                .with("min-level-rows", minLevelRows)
                .with("interactions", String.join(",", interactions))
                .with("powers", String.join(",", powers));
        if (!features.isEmpty() && options.features().isEmpty()) {
            throw new InvalidInputException("--features names no column. Name some, or leave it out to use them all.");
        }
        return options;
    }
}
