package occam.pipeline;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.core.stats.ColumnProducts;
import occam.core.stats.CrossProducts;
import occam.selection.Influence;
import occam.selection.Removals;
import occam.selection.RunPlan;
import occam.selection.Searched;
import occam.selection.SelectOptions;
import occam.selection.Stages;
import org.jspecify.annotations.Nullable;

/** What a selection can say only by reading its table again. */
record Rereading(Problem problem, Stages run) {
    static final String ROWS = "rows";

    private SelectOptions options() {
        return run.search().average().options();
    }

    private Reading reading() {
        return new Reading(problem, RunPlan.of(options(), problem.execution()), true, List.of());
    }

    /** Takes a column, or {@code rows}. A row whose cell in that column is missing leaves on its own. */
    Influence influence(String unit) {
        if (unit.equalsIgnoreCase(ROWS)) {
            return new Removals(run, reading(), problem.execution())
                    .weigh(Optional.empty(), row -> String.valueOf(row + 1));
        }
        String by = problem.table().column(unit).name();
        List<@Nullable String> labels = problem.table().labels(by, problem.execution());
        return new Removals(run, reading(), problem.execution())
                .weigh(
                        Optional.of(by),
                        row -> Objects.requireNonNullElseGet(labels.get((int) row), () -> "(row " + (row + 1) + ")"));
    }

    /**
     * Returns each column's standard deviation over the target's, with every row counting alike. A family's link has no spread of its
     * own, so there they are the columns' own, once for each class's coefficient.
     */
    Map<String, Double> scales() {
        Searched search = run.search();
        CrossProducts products =
                search.response().isPresent() || options().noise().equals(Noise.SCALAR)
                        ? search.forecasts().plain()
                        : ColumnProducts.of(Removals.analysed(run, reading(), problem.execution()));
        int target = products.layout().width();
        int outputs = search.response().map(Response::outputs).orElse(1);
        double divisor = search.response().isPresent()
                ? products.totalWeight() * (1 - 1.0 / (double) products.rows())
                : products.centred(target, target);
        Map<String, Double> scales = new LinkedHashMap<>();
        for (String name : search.average().layout().columns()) {
            scales.put(name, Math.sqrt(products.centred(scales.size() / outputs, scales.size() / outputs) / divisor));
        }
        return Collections.unmodifiableMap(scales);
    }
}
