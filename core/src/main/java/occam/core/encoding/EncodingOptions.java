package occam.core.encoding;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.Require;
import occam.core.Words;

/**
 * Which columns become features, and how. Names match in any letter case.
 *
 * @param features the candidate columns; if empty, all that can be used
 * @param ignore columns to leave out
 * @param categorical columns whose numbers or dates are codes
 * @param numeric columns to use as numbers although they look like identifiers or are dates, which then count days
 * @param missing what becomes of a row with a missing cell
 * @param minLevelRows levels with fewer rows are pooled; 0 means 5, or a twentieth of the rows if that is less
 * @param interactions products of features to add
 * @param powers powers of numeric features to add
 */
public record EncodingOptions(
        List<String> features,
        List<String> ignore,
        List<String> categorical,
        List<String> numeric,
        Missing missing,
        int minLevelRows,
        Interactions interactions,
        Powers powers) {
    /** Every usable column as it stands, without incomplete rows. */
    public static final EncodingOptions DEFAULTS = new EncodingOptions(
            List.of(), List.of(), List.of(), List.of(), Missing.DROP, 0, Interactions.NONE, Powers.NONE);

    /** Copies the lists. */
    public EncodingOptions {
        features = List.copyOf(features);
        ignore = List.copyOf(ignore);
        categorical = List.copyOf(categorical);
        numeric = List.copyOf(numeric);
        Require.atLeast("--min-level-rows", minLevelRows, 0);
    }

    /** Returns the options that {@link #with} takes. */
    public static List<String> optionNames() {
        return List.copyOf(DEFAULTS.describe().keySet());
    }

    /** Returns a copy with only these candidates. */
    public EncodingOptions withFeatures(List<String> names) {
        return new EncodingOptions(names, ignore, categorical, numeric, missing, minLevelRows, interactions, powers);
    }

    /** Returns a copy that leaves these columns out. */
    public EncodingOptions withIgnore(List<String> names) {
        return new EncodingOptions(features, names, categorical, numeric, missing, minLevelRows, interactions, powers);
    }

    /** Returns a copy that reads these columns as categories. */
    public EncodingOptions withCategorical(List<String> names) {
        return new EncodingOptions(features, ignore, names, numeric, missing, minLevelRows, interactions, powers);
    }

    /** Returns a copy that uses these columns as numbers, whatever they look like. */
    public EncodingOptions withNumeric(List<String> names) {
        return new EncodingOptions(features, ignore, categorical, names, missing, minLevelRows, interactions, powers);
    }

    /** Returns a copy with this rule for missing cells. */
    public EncodingOptions withMissing(Missing rule) {
        return new EncodingOptions(features, ignore, categorical, numeric, rule, minLevelRows, interactions, powers);
    }

    /** Returns a copy that pools levels with fewer rows than this; 1 pools none. */
    public EncodingOptions withMinLevelRows(int rows) {
        return new EncodingOptions(features, ignore, categorical, numeric, missing, rows, interactions, powers);
    }

    /** Returns a copy that adds these interactions. */
    public EncodingOptions withInteractions(Interactions products) {
        return new EncodingOptions(features, ignore, categorical, numeric, missing, minLevelRows, products, powers);
    }

    /** Returns a copy that adds these powers. */
    public EncodingOptions withPowers(Powers degrees) {
        return new EncodingOptions(
                features, ignore, categorical, numeric, missing, minLevelRows, interactions, degrees);
    }

    /** Returns a copy with one option set as on the command line, such as {@code with("missing", "impute")}. */
    public EncodingOptions with(String option, String text) {
        return switch (Words.resolve("option", option, optionNames())) {
            case "features" -> withFeatures(Words.list(text));
            case "ignore" -> withIgnore(Words.list(text));
            case "categorical" -> withCategorical(Words.list(text));
            case "numeric" -> withNumeric(Words.list(text));
            case "missing" -> withMissing(Missing.parse(text));
            case "min-level-rows" ->
                withMinLevelRows(text.strip().equalsIgnoreCase("auto") ? 0 : Words.count("--min-level-rows", text));
            case "interactions" -> withInteractions(Interactions.parse(text));
            default -> withPowers(Powers.parse(text));
        };
    }

    /** Returns every option as {@link #with} reads it. */
    public Map<String, String> describe() {
        Map<String, String> options = new LinkedHashMap<>();
        options.put("features", String.join(",", features));
        options.put("ignore", String.join(",", ignore));
        options.put("categorical", String.join(",", categorical));
        options.put("numeric", String.join(",", numeric));
        options.put("missing", missing.toString());
        options.put("min-level-rows", minLevelRows == 0 ? "auto" : Integer.toString(minLevelRows));
        options.put("interactions", interactions.toString());
        options.put("powers", powers.toString());
        return Collections.unmodifiableMap(options);
    }

    boolean generatesTerms() {
        return !interactions.equals(Interactions.NONE) || !powers.equals(Powers.NONE);
    }
}
