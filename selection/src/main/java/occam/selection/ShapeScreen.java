package occam.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import occam.core.data.Dataset;
import occam.core.encoding.screen.ClearShapes;
import occam.core.linalg.Dense;
import occam.selection.check.Imitated;
import occam.selection.check.Marginals;
import occam.selection.check.Reference;
import occam.selection.suspect.Axes;

/** Looks for curves and pairs in what a pilot leaves of some rows, and then for those that its features hide. */
final class ShapeScreen {
    static final int MOST_ROWS = 10_000;

    /** The shapes may add so many cells to a table, but always the columns of a few curves. */
    private static final double MOST_CELLS = 2e7;

    private static final int LEAST_COLUMNS = 48;

    /** So many numbers are tried for a curve that other features hide. */
    private static final int MOST_HIDDEN = 2;

    final Marginals marginals;
    private final Dependence named;
    private final RunPlan plan;
    private final Set<String> used;
    private final int[] picks;
    private final Dataset rows;
    private final List<double[]> residuals;
    private final List<double[]> roots;

    ShapeScreen(Dependence named, RunPlan plan) {
        this.named = named;
        this.plan = plan;
        Dataset all = named.rows().sample();
        picks = all.picks(MOST_ROWS);
        rows = all.thinned(MOST_ROWS);
        residuals = leftBy(named.pilot());
        roots = named.pilot().working(all).stream()
                .map(working -> Arrays.stream(Dense.picked(working.weights(), picks))
                        .map(Math::sqrt)
                        .toArray())
                .toList();
        used = named.pilot().features();
        marginals = new Marginals(named.rows(), rows, residuals, roots);
    }

    private List<double[]> leftBy(Reference model) {
        return named.within(model.residuals(named.rows().sample())).stream()
                .map(left -> Dense.picked(left, picks))
                .toList();
    }

    FoundShapes found() {
        int columns = (int) Math.max(
                LEAST_COLUMNS, MOST_CELLS / (double) named.rows().products().rows());
        List<ClearShapes.Shape> found = new ArrayList<>(new ClearShapes(rows, residuals, roots, used, marginals.bent)
                .found(columns, Predicate.not(Axes::isNamed), plan.execution()));
        List<String> names = rows.layout().termNames();
        Set<String> present = new HashSet<>(names);
        found.forEach(shape -> present.add(shape.term().name()));
        Imitated.among(rows, used, marginals.alone)
                .filter(hidden -> !present.contains("curve(" + names.get(hidden.number()) + ")"))
                .limit(MOST_HIDDEN)
                .forEach(hidden -> curve(hidden).ifPresent(found::add));
        return new FoundShapes(
                found.stream().map(ClearShapes.Shape::feature).toList(),
                found.stream().map(ClearShapes.Shape::term).toList());
    }

    private Optional<ClearShapes.Shape> curve(Imitated hidden) {
        Set<String> others = new HashSet<>(used);
        hidden.imitators()
                .forEach(term -> others.remove(rows.layout().termNames().get(term)));
        return new ClearShapes(
                        rows,
                        leftBy(named.pilot().among(term -> others.contains(term.name()))),
                        roots,
                        others,
                        marginals.bent)
                .inPlaceOf(hidden.imitators(), hidden.number(), Predicate.not(Axes::isNamed));
    }
}
