package occam.experiments;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import occam.core.Words;
import occam.report.ResultTable;

/** On how many data sets each method had the best mean by one metric, and on how many its lead was beyond chance. */
record Winners(Metric metric, Map<String, Integer> best, Map<String, Integer> clear) {
    static ResultTable table(Results results) {
        List<Winners> rows = new ArrayList<>();
        for (Metric metric : results.experiment().metrics()) {
            Winners row = new Winners(metric, new TreeMap<>(), new TreeMap<>());
            results.plan.data().forEach(data -> row.add(results.trials.stream().filter(trial -> trial.data() == data)));
            rows.addAll(row.best.isEmpty() ? List.of() : List.of(row));
        }
        return ResultTable.of("Who won", rows)
                .text("Metric", row -> row.metric.title())
                .text("Best mean", row -> tally(row.best))
                .text("Clearly best", row -> tally(row.clear))
                .note("Brackets count data sets. Clearly best is ahead of each other method at p below 0.05.")
                .build();
    }

    private void add(Stream<Trial> onData) {
        List<Trial> ranked = onData.filter(trial -> trial.estimate(metric).isPresent())
                .sorted(Comparator.comparingDouble(trial -> -metric.direction()
                        * trial.estimate(metric).orElseThrow().mean()))
                .toList();
        if (ranked.size() > 1 && metric.direction() != 0) {
            Trial first = ranked.get(0);
            Stream<Trial> others = ranked.stream().skip(1);
            var leads =
                    others.flatMap(other -> first.minus(other, metric).stream()).toList();
            best.merge(leads.get(0).mean() == 0 ? "a tie" : first.method().name(), 1, Integer::sum);
            // The claim needs every one of the tests to reject, so none needs adjusting.
            if (leads.stream().allMatch(lead -> lead.p() < 0.05)) {
                clear.merge(first.method().name(), 1, Integer::sum);
            }
        }
    }

    private static String tally(Map<String, Integer> counts) {
        List<String> names = counts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(count -> count.getKey() + " (" + count.getValue() + ")")
                .toList();
        return names.isEmpty() ? "none" : Words.listed(names, ", ");
    }
}
