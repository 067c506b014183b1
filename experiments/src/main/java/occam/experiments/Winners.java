package occam.experiments;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import occam.core.Words;
import occam.report.ResultTable;

/** Says which method did best by each metric on which more or less is better, and where chance cannot explain it. */
record Winners(Results results) {
    private record Win(Metric metric, String method, boolean clear) {}

    ResultTable table() {
        List<Win> wins = results.experiment().metrics().stream()
                .flatMap(metric -> results.data().stream().flatMap(data -> win(metric, data.name())))
                .toList();
        return ResultTable.of(
                        "Who won", wins.stream().map(Win::metric).distinct().toList())
                .text("Metric", Metric::title)
                .text("Best mean", metric -> tally(wins, metric, false))
                .text("Clearly best", metric -> tally(wins, metric, true))
                .note("Brackets count data sets. Clearly best is ahead of each other method at p below 0.05.")
                .build();
    }

    private Stream<Win> win(Metric metric, String data) {
        List<Trial> ranked = results.trials.stream()
                .filter(trial -> metric.direction() != 0 && trial.data().name().equals(data))
                .filter(trial -> trial.estimate(metric).isPresent())
                .sorted(Comparator.comparingDouble(trial -> -metric.direction()
                        * trial.estimate(metric).orElseThrow().mean()))
                .toList();
        List<Estimate> leads = ranked.stream()
                .skip(1)
                .flatMap(other -> ranked.get(0).minus(other, metric).stream())
                .toList();
        // The claim needs every one of the tests to reject, so none needs adjusting.
        boolean clear = leads.stream().allMatch(lead -> lead.p() < 0.05);
        return leads.stream()
                .limit(1)
                .map(lead -> new Win(
                        metric,
                        lead.mean() == 0 ? "a tie" : ranked.get(0).method().name(),
                        clear));
    }

    private static String tally(List<Win> wins, Metric metric, boolean onlyClear) {
        Map<String, Integer> counts = new TreeMap<>();
        wins.stream()
                .filter(win -> win.metric == metric && (win.clear || !onlyClear))
                .forEach(win -> counts.merge(win.method, 1, Integer::sum));
        List<String> names = counts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(count -> count.getKey() + " (" + count.getValue() + ")")
                .toList();
        return names.isEmpty() ? "none" : Words.listed(names, ", ");
    }
}
