package occam.report.text;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import occam.pipeline.Selection;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.selection.Influence;

/** Which rows a selection's conclusions rest on. */
public final class InfluenceText {
    /** Updated probabilities are good to about this, so a smaller move names no row. */
    private static final double UNMOVED = 0.0005;

    private InfluenceText() {}

    /** Returns each feature's most influential row or cluster, the largest move first. */
    public static ResultTable table(Selection selection, Influence influence) {
        List<Map.Entry<String, Influence.Removal>> rows =
                selection.shapes().besides(influence.removals()).entrySet().stream()
                        .sorted(Comparator.comparingDouble(
                                row -> -Math.abs(row.getValue().change())))
                        .toList();
        Set<String> leading = Set.copyOf(SelectionText.leadingFeatures(selection));
        String unit = influence.by().map(column -> "level of " + column).orElse("row");
        return ResultTable.of("What the probabilities rest on", rows)
                .inTerminal(
                        rows.stream()
                                .filter(row -> leading.contains(row.getKey())
                                        || row.getValue().inclusion() >= 0.5)
                                .toList(),
                        "less probable feature")
                .text("Feature", Map.Entry::getKey)
                .probability("Inclusion", row -> selection.inclusion().getOrDefault(row.getKey(), 0.0))
                .text(
                        "Without " + influence.by().orElse("data row"),
                        row -> Math.abs(row.getValue().change()) < UNMOVED
                                ? "(any)"
                                : row.getValue().name())
                .probability("Becomes", row -> row.getValue().inclusion())
                .fixed("Change", row -> row.getValue().change(), 3)
                .note("The " + unit
                        + " whose removal moves each probability most. These are estimates, updated from the search's models and their neighbours."
                        + (influence.weighed() == influence.possible()
                                ? ""
                                : " The " + Numbers.count(influence.weighed()) + " most promising of "
                                        + Numbers.count(influence.possible()) + " were weighed in full."))
                .build();
    }
}
