package occam.experiments;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import occam.core.Words;

/** Gathers an experiment's warnings, with one line for whatever several data sets, methods or fits have in common. */
final class Warnings {
    private static final Pattern PARTICULARS = Pattern.compile("^In sample \\d+: |\"[^\"]*\"|[\\d(), ]");

    private Warnings() {}

    static List<String> of(Results results) {
        Map<String, List<String>> dataByWarning = new LinkedHashMap<>();
        for (PreparedData data : results.plan.data()) {
            data.warnings.forEach(warning -> note(dataByWarning, warning, data.name()));
        }
        Map<String, List<String>> methodsByWarning = new LinkedHashMap<>();
        for (Trial trial : results.trials) {
            add(methodsByWarning, trial, "failed", CellOutcome::failures);
            add(methodsByWarning, trial, "warned", fit -> unlike(trial.data().warnings, fit.warnings()));
        }
        List<String> lines = new ArrayList<>();
        dataByWarning.forEach((warning, data) -> lines.add("Data " + Words.quoted(data) + ": " + warning));
        methodsByWarning.forEach((warning, methods) -> lines.add(Words.quoted(methods) + warning));
        List<Metric> absent = new ArrayList<>(results.experiment().metrics());
        results.scores().forEach(score -> absent.remove(score.metric()));
        if (results.failures() == 0 && !results.experiment().metrics().equals(Experiment.USUAL_METRICS)) {
            absent.forEach(
                    metric -> lines.add("No fit has a value of " + metric + ". Check the truth and the splits."));
        }
        return lines;
    }

    /** Each sample and fold repeats the warnings about its data set, with its own counts and examples. */
    static Stream<String> unlike(List<String> known, Collection<String> warnings) {
        Set<String> kinds = known.stream().map(Warnings::kind).collect(Collectors.toSet());
        return warnings.stream().filter(warning -> !kinds.contains(kind(warning)));
    }

    private static String kind(String warning) {
        return PARTICULARS.matcher(warning).replaceAll("");
    }

    private static void add(
            Map<String, List<String>> methods,
            Trial trial,
            String verb,
            Function<CellOutcome, Stream<String>> messages) {
        List<List<String>> said = trial.outcomes()
                .map(fit -> messages.apply(fit).distinct().toList())
                .filter(own -> !own.isEmpty())
                .toList();
        if (!said.isEmpty()) {
            String warning = " on \"" + trial.data().name() + "\" " + verb + " in " + said.size() + " of "
                    + trial.outcomes().count() + " fits. The first said: " + String.join(" ", said.get(0));
            note(methods, warning, trial.method().name());
        }
    }

    private static void note(Map<String, List<String>> names, String warning, String name) {
        names.computeIfAbsent(warning, unused -> new ArrayList<>()).add(name);
    }
}
