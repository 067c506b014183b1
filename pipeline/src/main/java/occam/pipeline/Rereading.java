package occam.pipeline;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.fit.Noise;
import occam.core.stats.CrossProducts;
import occam.core.stats.Statistics;
import occam.core.table.Table;
import occam.selection.Influence;
import occam.selection.ModelAverage;
import occam.selection.NoiseChoice;
import occam.selection.NoiseSearch;
import occam.selection.Removals;
import occam.selection.SelectOptions;
import org.jspecify.annotations.Nullable;

/** What a selection can say only by reading its table again. */
record Rereading(Problem problem, NoiseSearch search) {
    private static final String ROWS = "rows";

    private <R> R read(Function<Design, R> work) {
        SelectOptions options = search.average().options();
        return problem.analysedBy(same ->
                work.apply(Job.under(same, List.of(options.noise()), Selection.forced(options), options.intercept())));
    }

    /** Rows that share an effect leave together, unless the caller says otherwise. */
    String usualUnit() {
        Noise noise = search.average().options().noise();
        Noise chosen = search.choice()
                .map(NoiseChoice::form)
                .flatMap(form -> form.startsWith("panel:")
                        ? Optional.of(Noise.parse(form))
                        : NoiseChoice.clustersOf(form).map(Noise::clusters))
                .orElse(noise);
        return Stream.concat(
                        chosen.parts().stream()
                                .filter(part -> part.kind() == Noise.Kind.CLUSTERS || part.kind() == Noise.Kind.PANEL)
                                .map(part -> part.columns().get(0)),
                        noise.absorbed().stream())
                .findFirst()
                .orElse(ROWS);
    }

    /** Takes a column, or {@code rows}. A row whose cell in that column is missing leaves on its own. */
    Influence influence(String unit) {
        Table table = problem.table();
        Optional<String> by = unit.equalsIgnoreCase(ROWS)
                ? Optional.empty()
                : Optional.of(table.column(unit).name());
        List<@Nullable String> labels =
                by.map(column -> table.labels(column, problem.execution())).orElse(List.of());
        return read(design -> new Removals(search, design, problem.execution()))
                .weigh(
                        by,
                        row -> by.isEmpty()
                                ? String.valueOf(row + 1)
                                : Objects.requireNonNullElseGet(
                                        labels.get((int) row), () -> "(row " + (row + 1) + ")"));
    }

    /** Returns each column's standard deviation over the target's, with every row counting alike. */
    Map<String, Double> scales() {
        Layout layout = search.average().layout();
        IntToDoubleFunction squares;
        if (search.average().options().noise().equals(Noise.SCALAR)) {
            squares = column -> search.plain().centred(column, column);
        } else {
            Dataset rows = read(design -> Removals.analysed(search, design, problem.execution()));
            squares = column -> Statistics.of(
                            Dataset.wrap(
                                    Layout.numbered(0), new double[][] {rows.column(column)}, new long[rows.size()]),
                            Execution.SERIAL)
                    .centred(0, 0);
        }
        return scales(layout, squares, squares.applyAsDouble(layout.width()));
    }

    /** A family's link has no spread of its own, so these are the columns' standard deviations, once for each class's coefficient. */
    static Map<String, Double> scalesOnLink(ModelAverage average) {
        CrossProducts products = average.products();
        int outputs = average.layout().width() / Math.max(1, products.layout().width());
        return scales(
                average.layout(),
                slot -> products.centred(slot / outputs, slot / outputs),
                products.totalWeight() * (1 - 1.0 / (double) products.rows()));
    }

    private static Map<String, Double> scales(Layout layout, IntToDoubleFunction squares, double divisor) {
        Map<String, Double> scales = new LinkedHashMap<>();
        layout.columns().forEach(name -> scales.put(name, Math.sqrt(squares.applyAsDouble(scales.size()) / divisor)));
        return Collections.unmodifiableMap(scales);
    }
}
