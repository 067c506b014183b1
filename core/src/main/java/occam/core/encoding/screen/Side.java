package occam.core.encoding.screen;

import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.encoding.feature.CurveFeature;
import occam.core.encoding.feature.Spline;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Vector;

/** A number or a category over the sampled rows, as a curve or a pair uses it. */
final class Side {
    /** Bends suffice for fewer whole values. */
    private static final int LEAST_CODES = 6;

    /** Values further apart on average are measurements, such as the sizes of some schools. */
    private static final int WIDEST_STEP = 20;

    final String name;

    /** A number's line or a category's centred indicators, then the one bend that a number brings to a pair. */
    final List<Spline> factors = new ArrayList<>();

    /** How many of the factors are straight. */
    final int straight;

    /** The factors over the rows. */
    final double[][] values;

    /** The bends of a number's own curve. */
    final List<Spline> bends;

    private final double[][] columns;

    /** The bends over the rows, which are let go if memory is short. */
    private SoftReference<List<double[]>> bent = new SoftReference<>(null);

    private Side(String name, List<Spline> lines, List<Spline> bend, List<Spline> bends, double[][] columns) {
        this.name = name;
        this.straight = lines.size();
        this.bends = new ArrayList<>(bends);
        this.columns = columns;
        factors.addAll(lines);
        factors.addAll(bend);
        this.values = new double[factors.size()][];
        for (int f = 0; f < values.length; f++) {
            values[f] = factors.get(f).at(columns[f < straight ? f : 0]);
        }
    }

    /** A flag for missing cells takes no part, nor does a product or a constant. */
    static Optional<Side> of(Dataset rows, int index, int mostBends, int leastRows) {
        Layout layout = rows.layout();
        Term term = layout.terms().get(index);
        int[] places = layout.columnsOf(index);
        if (!term.isStraight() || places.length == 0) {
            return Optional.empty();
        }
        if (term.contrasts() > 0) {
            double[][] indicators = new double[term.contrasts()][];
            Arrays.setAll(indicators, c -> rows.column(places[c]));
            return Optional.of(category(term.name(), term.columns(), indicators));
        }
        double[] x = rows.column(places[0]);
        Bends all = new Bends(term.columns().get(0), x);
        return all.line().isEmpty()
                ? Optional.empty()
                : Optional.of(new Side(
                        term.name(),
                        all.line(),
                        all.bends(Math.min(1, mostBends), leastRows),
                        all.bends(mostBends, leastRows),
                        new double[][] {x}));
    }

    /** Returns the ascending whole values of a number that may be a category's codes, or none. Up to a third of its cells may be gaps that were filled in. */
    double[] codes() {
        Groups levels = levels();
        double[] codes = IntStream.range(0, levels.count())
                .filter(k -> levels.sizes[k] >= Shapes.ROWS_A_KNOT && levels.values[k] == Math.rint(levels.values[k]))
                .mapToDouble(k -> levels.values[k])
                .sorted()
                .toArray();
        long whole = Arrays.stream(columns[0])
                .filter(value -> value == Math.rint(value))
                .count();
        boolean plausible = 3 * whole > 2L * columns[0].length
                && codes.length >= LEAST_CODES
                && codes.length <= ClearShapes.MOST_CODES
                && codes[codes.length - 1] - codes[0] <= WIDEST_STEP * codes.length;
        return plausible ? codes : new double[0];
    }

    /** Puts a tent on each code before a number's bends. They may span the bends, which in the other order rounding would hide. */
    void roughen() {
        if (bends.stream().noneMatch(Spline::isTent)) {
            bends.addAll(0, new Bends(factors.get(0).column(), columns[0]).tents(codes()));
            bent.clear();
        }
    }

    /** Returns a tent on each code, over the rows. */
    List<double[]> tents() {
        return new Bends(name, columns[0])
                .tents(codes()).stream().map(tent -> tent.at(columns[0])).toList();
    }

    /** Returns the rows by a number's values. */
    Groups levels() {
        return new Groups(columns[0]);
    }

    static Side category(String name, List<String> indicators, double[][] columns) {
        List<Spline> lines = new ArrayList<>();
        for (int c = 0; c < columns.length; c++) {
            lines.add(new Spline(indicators.get(c), Vector.mean(columns[c]), 0, 1, 0, List.of()));
        }
        return new Side(name, lines, List.of(), List.of(), columns);
    }

    /** Returns the bends over the rows. Leave them unchanged. */
    List<double[]> bent() {
        List<double[]> known = bent.get();
        if (known == null) {
            known = bends.stream().map(bend -> bend.at(columns[0])).toList();
            bent = new SoftReference<>(known);
        }
        return known;
    }

    /** Returns its straight columns, perhaps the likeliest single bend, and then its curve's. Leave them unchanged. */
    List<double[]> alone(boolean withSingle) {
        List<double[]> all = new ArrayList<>(List.of(values).subList(0, straight));
        if (withSingle && values.length > straight) {
            all.add(new Bends(name, columns[0]).places(Shapes.MOST_BENDS + 2).orElse(values[straight]));
        }
        all.addAll(bent());
        return all;
    }

    /** Returns the squares of the factors over the rows. */
    double[][] squares() {
        return Arrays.stream(values).map(factor -> Pair.times(factor, factor)).toArray(double[][]::new);
    }

    CurveFeature curve(long rivals) {
        return new CurveFeature(name, bends.stream().map(List::of).toList(), false, rivals);
    }
}
