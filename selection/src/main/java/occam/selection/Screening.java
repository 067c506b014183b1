package occam.selection;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.selection.check.Marginals;

/**
 * The stage that looks at each column on its own, and at a pilot's residuals for curves and pairs.
 *
 * @param alone by feature, the log Bayes factor that it has for the target on its own
 * @param largestRate that of a count with an offset, and otherwise 0
 */
record Screening(Optional<FoundShapes> shapes, Map<String, Double> alone, double largestRate) {
    /** What sums alone show. */
    static final Screening NOTHING = new Screening(Optional.empty(), Map.of(), 0);

    private static final int LEAST_ROWS = 20;

    static Screening of(Dependence named, boolean looks, RunPlan plan) {
        Dataset all = named.rows().sample();
        boolean screens = looks && all.size() >= LEAST_ROWS && named.pilot().leavesNoise();
        Optional<ShapeScreen> screen = screens ? Optional.of(new ShapeScreen(named, plan)) : Optional.empty();
        Marginals each = screen.map(own -> own.marginals)
                .orElseGet(() -> new Marginals(named.rows(), all.thinned(ShapeScreen.MOST_ROWS), List.of(), List.of()));
        Map<String, Double> alone = new HashMap<>();
        all.layout().termNames().forEach(name -> alone.put(name, each.alone[alone.size()]));
        double largestRate = named.rows().meaning().response().stream()
                .flatMap(own -> own.offset().stream())
                .map(role -> all.column(all.layout().width() + 1 + role))
                .flatMapToDouble(offset -> IntStream.range(0, offset.length)
                        .mapToDouble(row -> all.target()[row] * Math.exp(-offset[row])))
                .max()
                .orElse(0);
        return new Screening(screen.map(ShapeScreen::found), alone, largestRate);
    }
}
