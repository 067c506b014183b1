package occam.core.encoding;

import java.util.List;
import java.util.Map;
import occam.core.Words;
import occam.core.option.Option;
import occam.core.option.OptionTable;
import occam.core.option.Options;
import occam.core.option.Syntax;
import occam.core.option.Topic;

/** Which columns become features, and how. Names match in any letter case. */
public final class EncodingOptions extends Options<EncodingOptions> {
    private static final long serialVersionUID = 1L;
    private static final OptionTable TABLE = new OptionTable();

    /** See {@link #features()}. */
    public static final Option<List<String>> FEATURES = TABLE.add(
                    Topic.COMMON, "features COLS", Syntax.names(), List.of())
            .meaning("The candidate columns (default: all)");

    private static final Option<List<String>> IGNORE =
            TABLE.add(Topic.COMMON, "ignore COLS", Syntax.names(), List.of()).meaning("Columns to leave out");
    private static final Option<List<String>> CATEGORICAL = TABLE.add(
                    Topic.FEATURES, "categorical COLS", Syntax.names(), List.of())
            .meaning("Columns whose numbers are codes");
    private static final Option<List<String>> NUMERIC = TABLE.add(
                    Topic.FEATURES, "numeric COLS", Syntax.names(), List.of())
            .meaning("Dates (as days) or identifiers to use as numbers");
    /** See {@link #log()}. */
    public static final Option<List<String>> LOG = TABLE.add(Topic.FEATURES, "log COLS", Syntax.names(), List.of())
            .meaning("Take natural logarithms of the target or features");

    private static final Option<Missing> MISSING = TABLE.add(
                    Topic.FEATURES, "missing RULE", Syntax.choice(Missing.class), Missing.AUTO)
            .meaning("drop incomplete rows, impute, or fail; auto imputes, but drops under --g");
    private static final Option<Integer> MIN_LEVEL_ROWS = TABLE.add(
                    Topic.FEATURES, "min-level-rows N", Syntax.count(0).orAuto(), null)
            .meaning("Pool levels with fewer rows (default: 5, or less below 100 rows; select shrinks them instead)");
    private static final Option<Interactions> INTERACTIONS = TABLE.add(
                    Topic.FEATURES,
                    "interactions TERMS",
                    Syntax.of(Interactions::parse)
                            .printedBy(products -> Words.joined(products.entries()))
                            .repeated()
                            .listingNames(any -> true),
                    Interactions.NONE)
            .meaning("Add products: all, a:b,a:c, or every pair among a,b,c");
    private static final Option<Powers> POWERS = TABLE.add(
                    Topic.FEATURES, "powers DEGREE", Syntax.of(Powers::parse).repeated(), Powers.NONE)
            .meaning("Add powers up to a degree: 2 for every number, or age:3,dose:2");

    private static final Option<List<String>> CURVES = TABLE.add(
                    Topic.FEATURES, "curves COLS", Syntax.names(), List.of())
            .meaning("Let these numbers' effects bend, as natural splines");
    private static final Option<Boolean> NONLINEAR = TABLE.flag(Topic.FEATURES, "nonlinear")
            .meaning("In select, try a curve for every number, screen all pairs, and use the parts of dates");

    /** Every usable column as it stands. Gaps are filled in. */
    public static final EncodingOptions DEFAULTS = new EncodingOptions(Map.of());

    private EncodingOptions(Map<String, Object> given) {
        super(TABLE, given, EncodingOptions::new);
    }

    /** Returns the options' names. */
    public static List<String> optionNames() {
        return TABLE.names();
    }

    /** Returns the candidate columns; if empty, all that can be used. */
    public List<String> features() {
        return get(FEATURES);
    }

    /** Returns a copy with this {@link #features()}. */
    public EncodingOptions withFeatures(List<String> value) {
        return with(FEATURES, List.copyOf(value));
    }

    /** Returns the columns to leave out. */
    public List<String> ignore() {
        return get(IGNORE);
    }

    /** Returns a copy with this {@link #ignore()}. */
    public EncodingOptions withIgnore(List<String> value) {
        return with(IGNORE, List.copyOf(value));
    }

    /** Returns the columns whose numbers or dates are codes. */
    public List<String> categorical() {
        return get(CATEGORICAL);
    }

    /** Returns a copy with this {@link #categorical()}. */
    public EncodingOptions withCategorical(List<String> value) {
        return with(CATEGORICAL, List.copyOf(value));
    }

    /** Returns the identifiers to use as numbers, and the dates to use as counts of days. */
    public List<String> numeric() {
        return get(NUMERIC);
    }

    /** Returns a copy with this {@link #numeric()}. */
    public EncodingOptions withNumeric(List<String> value) {
        return with(NUMERIC, List.copyOf(value));
    }

    /** Returns the columns, the target perhaps among them, that enter by their natural logarithms. */
    public List<String> log() {
        return get(LOG);
    }

    /** Returns a copy with this {@link #log()}. */
    public EncodingOptions withLog(List<String> value) {
        return with(LOG, List.copyOf(value));
    }

    /** Returns what becomes of a row with a missing cell. */
    public Missing missing() {
        return get(MISSING);
    }

    /** Returns a copy with this {@link #missing()}. */
    public EncodingOptions withMissing(Missing value) {
        return with(MISSING, value);
    }

    /** Returns the rows below which a level is pooled; 0 means 5, or a twentieth of the rows if that is less. */
    public int minLevelRows() {
        return find(MIN_LEVEL_ROWS).orElse(0);
    }

    /** Returns a copy with this {@link #minLevelRows()}. */
    public EncodingOptions withMinLevelRows(int value) {
        return with(MIN_LEVEL_ROWS, value);
    }

    /** Returns the products of features to add. */
    public Interactions interactions() {
        return get(INTERACTIONS);
    }

    /** Returns a copy with this {@link #interactions()}. */
    public EncodingOptions withInteractions(Interactions value) {
        return with(INTERACTIONS, value);
    }

    /** Returns the powers of numeric features to add. */
    public Powers powers() {
        return get(POWERS);
    }

    /** Returns a copy with this {@link #powers()}. */
    public EncodingOptions withPowers(Powers value) {
        return with(POWERS, value);
    }

    /** Returns the numbers and dates that get a natural spline, as a term named {@code curve(column)}. */
    public List<String> curves() {
        return get(CURVES);
    }

    /** Returns a copy with this {@link #curves()}. */
    public EncodingOptions withCurves(List<String> value) {
        return with(CURVES, List.copyOf(value));
    }

    /** Returns whether a selection is offered every number's curve, the pairs that a screen finds, and dates' parts. */
    public boolean nonlinear() {
        return get(NONLINEAR);
    }

    /** Returns a copy with this {@link #nonlinear()}. */
    public EncodingOptions withNonlinear(boolean value) {
        return with(NONLINEAR, value);
    }

    boolean generatesTerms() {
        return !interactions().equals(Interactions.NONE) || !powers().equals(Powers.NONE);
    }
}
