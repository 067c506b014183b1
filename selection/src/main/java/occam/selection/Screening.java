package occam.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.encoding.screen.ClearShapes;
import occam.core.linalg.Dense;
import occam.selection.check.Imitated;
import occam.selection.check.Marginals;
import occam.selection.check.Reference;

/**
 * The stage that looks at each column on its own, and at a pilot's residuals for curves and pairs.
 *
 * @param alone by feature, the log Bayes factor that it has for the target on its own
 * @param largestRate that of a count with an offset, and otherwise 0
 */
record Screening(Optional<FoundShapes> shapes, Map<String, Double> alone, double largestRate) {
    /** What sums alone show. */
    static final Screening NOTHING = new Screening(Optional.empty(), Map.of(), 0);

    private static final int MOST_ROWS = 10_000;
    private static final int LEAST_ROWS = 20;

    /** The shapes may add so many cells to a table, but always the columns of a few curves. */
    private static final double MOST_CELLS = 2e7;

    private static final int LEAST_COLUMNS = 48;

    /** So many numbers are tried for a curve that other features hide. */
    private static final int MOST_HIDDEN = 2;

    static Screening of(Dependence named, boolean looks, RunPlan plan) {
        Dataset all = named.rows().sample();
        int[] picks = all.picks(MOST_ROWS);
        Dataset rows = all.thinned(MOST_ROWS);
        UnaryOperator<double[]> picked = values -> Dense.picked(values, picks);
        Pilot pilot = named.pilot();
        boolean screens = looks && rows.size() >= LEAST_ROWS && pilot.leavesNoise();
        Function<Reference, List<double[]>> leaves =
                model -> named.within(model.residuals(all)).stream().map(picked).toList();
        List<double[]> residuals = screens ? leaves.apply(pilot) : List.of();
        List<double[]> roots = screens
                ? pilot.working(all).stream()
                        .map(working -> Arrays.stream(picked.apply(working.weights()))
                                .map(Math::sqrt)
                                .toArray())
                        .toList()
                : List.of();
        Marginals each = new Marginals(named.rows(), rows, residuals, roots);
        Map<String, Double> alone = new HashMap<>();
        rows.layout().termNames().forEach(name -> alone.put(name, each.alone[alone.size()]));
        double largestRate = named.rows().meaning().response().stream()
                .flatMap(own -> own.offset().stream())
                .map(role -> all.column(all.layout().width() + 1 + role))
                .flatMapToDouble(offset -> IntStream.range(0, offset.length)
                        .mapToDouble(row -> all.target()[row] * Math.exp(-offset[row])))
                .max()
                .orElse(0);
        if (!screens) {
            return new Screening(Optional.empty(), alone, largestRate);
        }
        List<ClearShapes.Shape> found = new ArrayList<>(new ClearShapes(
                        rows, residuals, roots, pilot.features(), each.bent)
                .found(
                        (int) Math.max(
                                LEAST_COLUMNS,
                                MOST_CELLS / (double) named.rows().products().rows()),
                        plan.execution()));
        List<String> names = rows.layout().termNames();
        Set<String> present = Stream.concat(
                        names.stream(), found.stream().map(shape -> shape.term().name()))
                .collect(Collectors.toSet());
        Imitated.among(rows, pilot.features(), each.alone)
                .filter(hidden -> !present.contains("curve(" + names.get(hidden.number()) + ")"))
                .limit(MOST_HIDDEN)
                .forEach(hidden -> {
                    Set<String> others = new HashSet<>(pilot.features());
                    hidden.imitators().forEach(term -> others.remove(names.get(term)));
                    new ClearShapes(
                                    rows,
                                    leaves.apply(pilot.among(term -> others.contains(term.name()))),
                                    roots,
                                    others,
                                    each.bent)
                            .inPlaceOf(hidden.imitators(), hidden.number())
                            .ifPresent(found::add);
                });
        return new Screening(
                Optional.of(new FoundShapes(
                        found.stream().map(ClearShapes.Shape::feature).toList(),
                        found.stream().map(ClearShapes.Shape::term).toList())),
                alone,
                largestRate);
    }
}
