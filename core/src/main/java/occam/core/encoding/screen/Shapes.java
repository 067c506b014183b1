package occam.core.encoding.screen;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.DatePart;
import occam.core.encoding.feature.CalendarFeature;
import occam.core.encoding.feature.CurveFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.encoding.feature.Spline;
import occam.core.linalg.Dense;

/** Proposes curves, pairs and the parts of dates from a sample of rows. */
public final class Shapes {
    static final int MOST_BENDS = 8;
    private static final int FEWEST_BENDS = 3;
    private static final int ROWS_A_BEND = 8;
    static final int ROWS_A_KNOT = 5;

    /** With more numbers than this, their curves are screened as pairs are. */
    private static final int MOST_CURVES = 60;

    private static final int MOST_PAIRS = 40;
    static final int MOST_PAIR_COLUMNS = 500;

    private static final double PAIR_WORK = 4e9;
    private static final int LEAST_LEVEL_ROWS = 5;

    private Shapes() {}

    /** Returns the curves of the named features. Without an intercept they pass through the origin. */
    public static List<Feature> curves(List<Feature> features, Dataset rows, Set<String> named, boolean intercept) {
        List<Feature> curves = new ArrayList<>();
        for (int term = 0; term < features.size(); term++) {
            Feature feature = features.get(term);
            if (named.contains(feature.name())) {
                List<Spline> bends = Side.of(rows, term, bends(rows, 1), 0)
                        .map(side -> side.bends)
                        .orElse(List.of());
                if (bends.isEmpty()) {
                    throw new InvalidInputException(
                            "\"%s\" has no curve, since it is not a number with three values or more. Take it out of --curves.",
                            feature.name());
                }
                List<List<Spline>> columns = bends.stream()
                        .map(bend -> List.of(intercept ? bend : throughOrigin(bend)))
                        .toList();
                curves.add(new CurveFeature(feature.name(), columns, false, named.size()));
            }
        }
        return curves;
    }

    private static Spline throughOrigin(Spline bend) {
        double level = bend.level() - bend.at(new double[1])[0];
        return new Spline(bend.column(), bend.centre(), level, bend.slope(), bend.weight(), bend.knots());
    }

    /**
     * Returns the parts of the dates, the curves of the numbers and the pairs that a screen picks.
     *
     * @param responses the target, or what stands for it: each is screened in turn
     * @param named the features whose curves are offered however many numbers there are
     * @param textbook whether a knot may rest on a few rows
     */
    public static List<Feature> screened(
            List<Feature> features,
            Dataset rows,
            List<double[]> responses,
            Set<String> named,
            boolean textbook,
            Execution execution) {
        // Several classes multiply the weights, and a fit costs their square for each row.
        int outputs = Math.max(1, responses.size() - 1);
        int bends = bends(rows, outputs);
        List<Feature> found = new ArrayList<>();
        List<Side> sides = new ArrayList<>();
        for (int term = 0; term < features.size(); term++) {
            Side.of(rows, term, bends, textbook ? 0 : ROWS_A_KNOT).ifPresent(sides::add);
            if (features.get(term) instanceof NumericFeature number && number.date()) {
                double[] days = rows.column(rows.layout().columnsOf(term)[0]);
                for (CalendarFeature part : parts(number, days)) {
                    found.add(part);
                    sides.add(Side.category(part.name(), part.term().columns(), part.at(days)));
                }
            }
        }
        Set<Side> curved = new HashSet<>();
        Map<Pair, Boolean> pairs = new LinkedHashMap<>();
        for (double[] response : responses) {
            Screen screen = new Screen(sides, response, Dense.ones(rows.size()), sides.size(), false, execution);
            screen.run(0, PAIR_WORK);
            curved.addAll(screen.curves.keySet());
            curved.addAll(screen.fitted);
            screen.pairs.forEach((pair, taken) -> pairs.merge(pair, taken, Boolean::logicalOr));
        }
        List<Side> numbers =
                sides.stream().filter(side -> !side.bends.isEmpty()).toList();
        numbers.stream()
                .filter(side -> !named.contains(side.name)
                        && (numbers.size() * outputs <= MOST_CURVES || curved.contains(side)))
                .forEach(side -> found.add(side.curve(numbers.size())));
        Set<String> present = Set.copyOf(rows.layout().termNames());
        found.addAll(offered(pairs, Screen.pairsAmong(sides.size()), present, MOST_PAIR_COLUMNS / outputs));
        return found;
    }

    /** Those that were taken go first. A pair that the user asked for is there already. */
    private static List<Feature> offered(Map<Pair, Boolean> pairs, long rivals, Set<String> present, int columns) {
        List<Pair> ranked = new ArrayList<>(pairs.keySet());
        ranked.removeIf(pair -> present.contains(pair.name()));
        ranked.sort(Comparator.comparing(pair -> !pairs.getOrDefault(pair, false)));
        List<Feature> offered = new ArrayList<>();
        int room = columns;
        for (Pair pair : ranked.subList(0, Math.min(MOST_PAIRS, ranked.size()))) {
            if (pair.width() <= room) {
                room -= pair.width();
                offered.addAll(pair.features(rivals));
            }
        }
        return offered;
    }

    static int bends(Dataset rows, int outputs) {
        return Math.max(1, Math.min(Math.max(FEWEST_BENDS, MOST_BENDS / outputs), rows.size() / ROWS_A_BEND));
    }

    private static List<CalendarFeature> parts(NumericFeature date, double[] days) {
        List<CalendarFeature> parts = new ArrayList<>();
        for (DatePart part : DatePart.values()) {
            Map<Integer, Integer> counts = new TreeMap<>();
            Arrays.stream(days)
                    .filter(day -> !Objects.equals(date.fill(), day))
                    .forEach(day -> counts.merge(part.of(day), 1, Integer::sum));
            counts.values().removeIf(count -> count < Math.min(LEAST_LEVEL_ROWS, Math.max(2, days.length / 50)));
            double total = counts.values().stream().mapToInt(count -> count).sum();
            if (counts.size() > 1) {
                List<Double> shares =
                        counts.values().stream().map(count -> count / total).toList();
                parts.add(new CalendarFeature(date.name(), part, List.copyOf(counts.keySet()), shares, date.fill()));
            }
        }
        return parts;
    }
}
