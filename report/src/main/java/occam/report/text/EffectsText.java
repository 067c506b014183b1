package occam.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.pipeline.Selection;
import occam.pipeline.Sensitivity;
import occam.report.ResultTable;
import occam.selection.ForcedEffect;

/** The effects of forced features, as a paper reports them. */
public final class EffectsText {
    private EffectsText() {}

    /** Returns their table, unless no feature is forced. */
    public static Optional<ResultTable> table(Selection selection) {
        if (selection.effects().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(rows(
                        "Effects on " + selection.average().layout().target(),
                        List.copyOf(selection.effects().entrySet()))
                .note(
                        selection
                                        .response()
                                        .map(own -> "On the log "
                                                + (own.family().hasOdds() ? "odds" : "rate") + ", and adjusted")
                                        .orElse("Adjusted")
                                + " for the features that predict them. They are causal only if no confounder is missing, and no feature is itself an outcome.")
                .build());
    }

    /** Returns how they move over a grid of priors. */
    public static Optional<ResultTable> sensitivity(Sensitivity grid) {
        List<Map.Entry<String, ForcedEffect>> all = new ArrayList<>();
        for (String column : grid.cases().get(0).effects().keySet()) {
            for (int i = 0; i < grid.cases().size(); i++) {
                ForcedEffect effect = grid.cases().get(i).effects().get(column);
                if (effect != null) {
                    all.add(Map.entry(column + " (" + (i + 1) + ")", effect));
                }
            }
        }
        return Optional.of(all)
                .filter(any -> !all.isEmpty())
                .map(any -> rows("Effects under other priors", all).build());
    }

    private static ResultTable.Builder<Map.Entry<String, ForcedEffect>> rows(
            String title, List<Map.Entry<String, ForcedEffect>> rows) {
        return ResultTable.of(title, rows)
                .text("Feature", Map.Entry::getKey)
                .number("Effect", row -> row.getValue().mean())
                .number("sd", row -> row.getValue().sd())
                .interval("95% interval", row -> row.getValue().interval());
    }
}
