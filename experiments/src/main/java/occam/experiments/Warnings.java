package occam.experiments;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Gathers an experiment's warnings, with one line for all the fits of a method that failed, or that warned. */
final class Warnings {
    private Warnings() {}

    static List<String> of(Results results) {
        List<String> lines = new ArrayList<>();
        for (Prepared data : results.plan().data()) {
            data.rows(1).warnings().forEach(warning -> lines.add("Data \"" + data.name() + "\": " + warning));
        }
        for (Trial trial : results.trials()) {
            Set<String> known = Set.copyOf(trial.data().rows(1).warnings());
            add(lines, trial, "failed", outcome -> outcome.succeeded() ? List.of() : List.of(outcome.failure()));
            add(
                    lines,
                    trial,
                    "warned",
                    outcome -> outcome.warnings().stream()
                            .filter(warning -> !known.contains(warning))
                            .toList());
        }
        return lines;
    }

    private static void add(List<String> lines, Trial trial, String verb, Function<Outcome, List<String>> messages) {
        List<List<String>> said =
                trial.outcomes().map(messages).filter(own -> !own.isEmpty()).toList();
        if (!said.isEmpty()) {
            lines.add("\"" + trial.method().name() + "\" on \"" + trial.data().name() + "\" " + verb + " in "
                    + said.size() + " of " + trial.outcomes().count() + " fits. The first said: "
                    + String.join(" ", said.get(0)));
        }
    }
}
