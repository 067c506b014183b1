package occam.report.text;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import occam.pipeline.Curvature;
import occam.pipeline.Selection;
import occam.report.ResultTable;

/** What curves and pairs add to the account of a selection. */
public final class CurvesText {
    private static final int FEW = 10;
    private static final double IMPROBABLE = 0.05;

    private CurvesText() {}

    /** Returns each column's probability of being used and, for each curve, of each form; or nothing unless curves or pairs were asked for. */
    public static List<ResultTable> tables(Selection selection) {
        if (selection.encoding().layout().terms().stream()
                        .filter(term -> term.rivals() > 0)
                        .count()
                == selection.shapes().terms().size()) {
            return List.of();
        }
        Map<String, Curvature> forms = selection.curvature();
        Map<String, Double> used = new LinkedHashMap<>(selection.columnInclusion());
        forms.forEach((name, form) -> used.putIfAbsent(name, 1 - form.out()));
        ToDoubleFunction<String> probability = name -> used.getOrDefault(name, 0.0);
        List<String> ranked = used.keySet().stream()
                .sorted(Comparator.comparingLong(name -> -Math.round(1000 * probability.applyAsDouble(name))))
                .toList();
        Function<String, Curvature> form =
                name -> forms.getOrDefault(name, straight(selection.inclusion().getOrDefault(name, 0.0)));
        return List.of(ResultTable.of("Columns and their shapes", ranked)
                .text("Column", name -> name)
                .probability("Used", probability)
                .probability("Out", name -> form.apply(name).out())
                .probability("Straight", name -> form.apply(name).straight())
                .probability("Curved", name -> form.apply(name).curved())
                .inTerminal(
                        ranked.stream()
                                .filter(name -> ranked.size() <= FEW || probability.applyAsDouble(name) >= IMPROBABLE)
                                .toList(),
                        "less probable column")
                .note(
                        "Used counts every term with the column, pairs and parts of dates too. The other three are for its own effect.")
                .build());
    }

    private static Curvature straight(double inclusion) {
        return new Curvature(1 - inclusion, inclusion, 0);
    }
}
