package occam.pipeline;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.EncodingOptions;
import occam.core.encoding.Missing;
import occam.core.encoding.TableDesign;
import occam.core.encoding.TooManyGaps;
import occam.core.option.Options;
import occam.core.table.MemoryTable;
import occam.core.table.Table;

/**
 * What to analyse. Nothing is read until an analysis starts.
 *
 * @param table the rows
 * @param target the column to explain, in any letter case
 * @param encoding which columns become features, and how
 * @param execution threads, progress and cancellation
 */
public record Problem(Table table, String target, EncodingOptions encoding, Execution execution) {
    /** Reads the encoding's lists of names against the table's. */
    public Problem {
        encoding = encoding.naming(table.names());
    }

    /** Explains one column of a table by all the others. */
    public static Problem of(Table table, String target) {
        return new Problem(table, target, EncodingOptions.DEFAULTS, Execution.DEFAULTS);
    }

    /** Explains y by rows of features named x1, x2, …. The arrays are copied, and NaN is a missing value. */
    public static Problem of(double[][] x, double[] y) {
        return of(MemoryTable.of(x, y), "y");
    }

    /** Takes rows that are already numbers, without copying them. Their roles are there for options to name. */
    public static Problem of(Design design) {
        Layout layout = design.layout();
        List<String> roles = layout.roles().stream()
                .map(Role::column)
                .filter(name -> !layout.columns().contains(name))
                .toList();
        return of(new DesignTable(design), layout.target()).withEncoding(EncodingOptions.DEFAULTS.withIgnore(roles));
    }

    /** Returns a copy with these encoding options. */
    public Problem withEncoding(EncodingOptions options) {
        return new Problem(table, target, options, execution);
    }

    /** Returns a copy with only these candidate features. */
    public Problem withFeatures(String... names) {
        return withEncoding(encoding.withFeatures(List.of(names)));
    }

    /** Returns a copy that leaves these columns out. */
    public Problem withIgnore(String... names) {
        return withEncoding(encoding.withIgnore(List.of(names)));
    }

    /** Returns a copy with one encoding option set as on the command line, such as {@code with("powers", "2")}. */
    public Problem with(String option, String text) {
        return withEncoding(encoding.with(option, text));
    }

    /** Returns a copy that runs in this way. */
    public Problem withExecution(Execution how) {
        return new Problem(table, target, encoding, how);
    }

    Problem withTable(Table other) {
        return new Problem(other, target, encoding, execution);
    }

    /** Runs an analysis, which may have to start again with the gaps filled in. */
    <R> R analysedBy(Function<Problem, R> analysis) {
        return TooManyGaps.avoided(encoding, options -> analysis.apply(withEncoding(options)));
    }

    /** Returns the options by which the table was read and encoded, with the rule for gaps that was chosen. */
    Map<String, String> describe(TableDesign design) {
        Map<String, String> options = new LinkedHashMap<>(table.readOptions());
        options.putAll(encoding.withMissing(design.missing()).provenance());
        return options;
    }

    /** Returns the problem as these options take it. The textbook analysis, as BAS and BMS do it, has complete rows alone. */
    Problem under(Options<?> options) {
        Map<String, String> given = options.describeGiven();
        return encoding.missing() == Missing.AUTO && (given.containsKey("g") || given.containsKey("min-g"))
                ? withEncoding(encoding.withMissing(Missing.DROP))
                : this;
    }

    /** Returns this problem, for an analysis that has no prior with which to pay for a screen. */
    Problem unscreened() {
        if (encoding.nonlinear()) {
            throw new InvalidInputException(
                    "--nonlinear is for select, which weighs the terms that it finds. Name them here with --curves and --interactions.");
        }
        return this;
    }
}
