package occam.core.encoding.screen;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Term;
import occam.core.encoding.feature.Feature;

/**
 * Screens a model's residuals for curves and pairs that have clear evidence. A quick look comes first, so that a linear table pays little.
 *
 * @param rows a sample of the rows
 * @param residuals for each output, in units of each row's sd
 * @param roots for each output, the roots of the rows' precisions
 * @param used the terms that the model has
 * @param promise for each term, the nats that its residuals promise a curve, before its prior odds
 */
@SuppressWarnings("ArrayRecordComponent")
public record ClearShapes(
        Dataset rows, List<double[]> residuals, List<double[]> roots, Set<String> used, double[] promise) {
    /** A number may be a category's codes if up to so many whole values have a few rows each.  */
    public static final int MOST_CODES = 60;

    /** The nats that the first curve or pair needs beyond what a search would ask. It shows that the table has such terms, so the others need none. */
    private static final double MARGIN = 3;

    /** What an effect for each value needs besides, for its variance. */
    private static final double CLEAR_CODES = 2;

    /** The nats of promise, beyond the prior odds, that are worth a full screen. */
    private static final double PROMISING = 2;

    private static final int MOST_BENT = 100;
    private static final int MOST_SIDES = 2000;
    private static final double QUICK_WORK = 3e7;
    private static final double FULL_WORK = 3e8;

    /** The model's columns are fitted again beside each new one, but for those of wide categories, and up to so many. */
    private static final int MOST_HELD = 150;

    private static final int WIDE = 12;

    /** A curve or a pair, and its term, which enters only with the columns that it is made of. */
    public record Shape(Feature feature, Term term) {
        Shape(Feature curve) {
            this(curve, curve.term());
        }
    }

    /**
     * Returns those found, the first of them in at most so many columns.
     *
     * @param mayBeCodes whether the number of this name may be given an effect for each of its values
     */
    public List<Shape> found(int columns, Predicate<String> mayBeCodes, Execution execution) {
        List<Integer> ranked = IntStream.range(0, promise.length)
                .boxed()
                .filter(term -> term(term).isStraight())
                .sorted(Comparator.<Integer, Boolean>comparing(
                                term -> !used.contains(term(term).name()))
                        .thenComparingDouble(term -> -promise[term]))
                .toList();
        if (!isPromising(ranked)) {
            return List.of();
        }
        Set<Integer> bent = Stream.concat(
                        ranked.stream().limit(MOST_BENT), ranked.stream().filter(term -> isPromising(term, ranked)))
                .collect(Collectors.toSet());
        List<Side> sides = sides(ranked, term -> bent.contains(term) ? bends() : 0);
        int outputs = residuals.size();
        double margin = MARGIN + Math.log(outputs);
        List<Screen> screens = new ArrayList<>();
        for (int output = 0; output < outputs; output++) {
            Screen screen = screen(sides, output, ranked.size(), execution);
            screens.add(screen);
            held().forEach(screen::hold);
            sides.stream().filter(side -> used.contains(side.name)).forEach(screen.fitted::add);
            screen.allSingles(margin);
            for (Side side : sides) {
                if (!side.bends.isEmpty()
                        && mayBeCodes.test(side.name)
                        && (screen.curves.getOrDefault(side, false)
                                ? isRough(side, output, margin + CLEAR_CODES)
                                : screen.showsCodes(side, 0, margin + CLEAR_CODES))) {
                    screen.takeCodes(side);
                }
            }
            screen.run(margin, FULL_WORK / outputs);
        }
        if (taken(screens, ranked.size(), columns).isEmpty()) {
            return List.of();
        }
        screens.forEach(screen -> screen.run(Math.log(outputs), FULL_WORK / outputs));
        return taken(screens, ranked.size(), columns);
    }

    /**
     * Returns a number's curve if it does as well as some features that resemble it, and takes one of them out. The residuals must be
     * those of the model without them.
     */
    public Optional<Shape> inPlaceOf(List<Integer> imitators, int number, Predicate<String> mayBeCodes) {
        Side side = Side.of(rows, number, bends(), Shapes.ROWS_A_KNOT).orElse(null);
        if (side == null || side.bends.isEmpty()) {
            return Optional.empty();
        }
        if (mayBeCodes.test(side.name)
                && IntStream.range(0, residuals.size()).anyMatch(output -> isRough(side, output, MARGIN))) {
            side.roughen();
        }
        List<Side> rivals = sides(imitators, term -> 0);
        double gain = 0;
        int saved = 0;
        for (int output = 0; output < residuals.size(); output++) {
            Screen without = beside(List.of(), rivals, output);
            Screen with = beside(side.alone(false), rivals, output);
            gain += rows.size() * Math.log(without.variance() / with.variance()) / 2;
            saved += without.fitted.size() - with.fitted.size();
        }
        boolean replaces = saved > 0 && gain + saved * Math.log(rows.size()) / 2 > 0;
        return replaces ? Optional.of(new Shape(side.curve(promise.length))) : Optional.empty();
    }

    /** A curve's prior is smooth, so bends may span a few codes and yet miss their effects. These are judged beside at most a bend for every two. */
    private boolean isRough(Side number, int output, double margin) {
        int codes = number.codes().length;
        List<double[]> all = number.alone(false);
        List<double[]> smooth = IntStream.range(0, all.size())
                .filter(c -> c % 2 == 0 || codes >= 2 * all.size())
                .mapToObj(all::get)
                .toList();
        return codes > 0 && beside(smooth, List.of(), output).showsCodes(number, smooth.size() + 1, margin);
    }

    private Screen beside(List<double[]> columns, List<Side> sides, int output) {
        Screen screen = screen(sides, output, promise.length, Execution.SERIAL);
        Stream.concat(held(), columns.stream()).forEach(screen::hold);
        screen.singles(0);
        return screen;
    }

    private Screen screen(List<Side> sides, int output, int features, Execution execution) {
        return new Screen(sides, residuals.get(output), roots.get(output), features, true, execution);
    }

    /** One of several classes has no weights. */
    private int bends() {
        return Shapes.bends(rows, Math.max(1, residuals.size() - 1));
    }

    private Term term(int index) {
        return rows.layout().terms().get(index);
    }

    private boolean isPromising(int term, List<Integer> ranked) {
        return promise[term] - Math.log(ranked.size()) > PROMISING;
    }

    private boolean isPromising(List<Integer> ranked) {
        if (ranked.stream().anyMatch(term -> isPromising(term, ranked))) {
            return true;
        }
        List<Side> lines = sides(ranked, term -> 0);
        return lines.size() > 1
                && IntStream.range(0, residuals.size())
                        .mapToObj(output -> screen(lines, output, ranked.size(), Execution.SERIAL))
                        .anyMatch(screen -> screen.promiseOfPairs(QUICK_WORK / residuals.size()) > PROMISING);
    }

    private List<Side> sides(List<Integer> ranked, IntUnaryOperator bends) {
        return ranked.stream()
                .limit(MOST_SIDES)
                .sorted()
                .flatMap(term -> Side.of(rows, term, bends.applyAsInt(term), Shapes.ROWS_A_KNOT).stream())
                .toList();
    }

    private Stream<double[]> held() {
        return IntStream.range(0, promise.length)
                .filter(term -> used.contains(term(term).name()))
                .mapToObj(rows.layout()::columnsOf)
                .filter(columns -> columns.length <= WIDE)
                .flatMapToInt(Arrays::stream)
                .limit(MOST_HELD)
                .mapToObj(rows::column);
    }

    /** A name that is there already belongs to a term that the user asked for, or to a column. */
    private List<Shape> taken(List<Screen> screens, int features, int columns) {
        List<List<Shape>> all = new ArrayList<>();
        for (Screen screen : screens) {
            taken(screen.curves).forEach(side -> all.add(List.of(new Shape(side.curve(features)))));
        }
        for (Screen screen : screens) {
            taken(screen.pairs).forEach(pair -> all.add(shapes(pair, screen.curvedPairs.contains(pair), features)));
        }
        Set<String> names = new HashSet<>(rows.layout().termNames());
        List<Shape> shapes = new ArrayList<>();
        int room = Math.min(columns, Shapes.MOST_PAIR_COLUMNS) / screens.size();
        for (List<Shape> together : all) {
            int width = together.stream()
                    .mapToInt(shape -> shape.term.columns().size())
                    .sum();
            if ((width <= room || shapes.isEmpty())
                    && together.stream().allMatch(shape -> names.add(shape.term.name()))) {
                room -= width;
                shapes.addAll(together);
            }
        }
        return shapes;
    }

    private static <T> Stream<T> taken(Map<T, Boolean> close) {
        return close.keySet().stream().filter(close::get);
    }

    private static List<Shape> shapes(Pair pair, boolean curved, int features) {
        List<Feature> both = pair.features(Screen.pairsAmong(features));
        Term own = both.get(0).term();
        List<String> sides = List.of(pair.first().name, pair.second().name);
        Shape product = new Shape(both.get(0), new Term(own.name(), own.columns(), sides, false, 0, own.rivals()));
        return curved ? List.of(product, new Shape(both.get(1))) : List.of(product);
    }
}
