package occam.pipeline;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import occam.core.Decision;
import occam.core.data.Layout;
import occam.core.encoding.Census;
import occam.core.encoding.Encoding;
import occam.core.predict.Predictor;
import occam.pipeline.model.Model;
import occam.pipeline.model.Provenance;

/**
 * What an analysis took in, from a table, from totals or from bare sums. Its summary and its model both start from this.
 *
 * @param encoding as a model keeps it, with what reading the rows added
 * @param options those by which the rows were read and encoded
 * @param read the summary of that reading
 * @param started the {@link System#nanoTime} at which the analysis began
 */
record Intake(Encoding encoding, Map<String, String> options, String dataHash, Summary read, long started) {
    static Intake of(Census census, Map<String, String> options, double readSeconds, long started) {
        Summary read =
                new Summary(census.rows(), census.droppedRows(), census.columns(), census.warnings(), readSeconds, 0);
        return new Intake(census.encoding(), options, census.dataHash(), read, started);
    }

    /** Sums come from no table, so their features are the layout's columns. */
    static Intake ofSums(Layout layout, long rows, long started) {
        return new Intake(Encoding.of(layout), Map.of(), "", new Summary(rows, 0, List.of(), List.of(), 0, 0), started);
    }

    /** Takes the command, and its options as they describe themselves. */
    Provenance provenance(String command, Map<String, String> analysis) {
        Map<String, String> all = new LinkedHashMap<>(options);
        all.putAll(analysis);
        return Provenance.of(command, all, read.rows(), dataHash);
    }

    Model model(String command, Map<String, String> analysis, Predictor predictor) {
        return Model.of(encoding, predictor, provenance(command, analysis));
    }

    /** Stops the clock, and adds the analysis's warnings. Rows that neither it used nor a decision left out have a weight of 0. */
    Summary summary(long rows, List<Decision> decisions, List<List<String>> warnings) {
        List<String> all = new ArrayList<>(read.warnings());
        warnings.forEach(all::addAll);
        long weightless = read.rows()
                - rows
                - copies(decisions)
                - Decision.SetAside.among(decisions).size();
        if (weightless > 0) {
            all.add(String.format(
                    Locale.ROOT, "Left out %,d of %,d rows because their weight is 0.", weightless, read.rows()));
        }
        double computeSeconds = Summary.secondsSince(started) - read.readSeconds();
        return new Summary(rows, read.droppedRows(), read.columns(), all, read.readSeconds(), computeSeconds);
    }

    static long copies(List<Decision> decisions) {
        return Decision.among(decisions, Decision.CopiedRows.class)
                .mapToLong(Decision.CopiedRows::count)
                .sum();
    }
}
