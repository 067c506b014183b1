package occam.selection.check;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.data.Term;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;

/**
 * Finds columns that restate the target. A column's <i>miss</i> is the share of the variance of the target's ranks that
 * is lost when they are dealt out to the rows in the column's order. It is 0 for any monotone function of the target.
 */
public final class Leaks {
    /** A rank correlation of 0.995 is closer than separate measurements come. */
    private static final double COPY = 0.005;
    /** The target's quartiles miss by 1/16, but so do strong causes, so these must also behave as its effects. */
    private static final double CLOSE = 0.07;
    /** Allowed on top for two values, less for more, and up to twice for a rare label: 1% of errors miss one of 10% by 0.08. */
    private static final double COARSE = 0.1;
    /** An effect of the target leaves the other features a small part of their evidence. A cause adds to it. */
    private static final double SCREENING = 5;
    /** More levels than deciles must miss by less, or else the units of any panel would be named. */
    private static final double BANDS = 10;
    /** A leak is among the few columns that correlate most with the target. */
    private static final int MOST_TRIED = 12;
    /** So many rows, with classes of equal size, show a miss well enough. */
    private static final int ENOUGH_ROWS = 1000;
    /** Fewer rows, or a third as many of a rare label, may fall into order by chance. A level needs half as many. */
    private static final int LEAST_ROWS = 20;

    private Leaks() {}

    /** Returns the target's copies and its close effects, in the table's order. */
    public static List<String> among(Scan scan, QuickFit.Flat flat) {
        CrossProducts sums = scan.products();
        List<Term> terms = sums.layout().terms();
        boolean classes = scan.hasClasses();
        double balance = classes ? Math.min(1, 4 * sums.spread(sums.layout().width()) / sums.totalWeight()) : 1;
        int step = Math.max(1, (int) (balance * scan.sample().size() / ENOUGH_ROWS));
        Dataset rows = scan.sample().where(row -> row % step == 0);
        double allowance = COARSE * (2 - balance) / Math.max(1, new Groups(rows.target()).count() - 1);
        Vector strengths = Vector.tabulate(terms.size(), term -> strength(sums, term));
        Map<String, Double> misses = new LinkedHashMap<>();
        IntStream.range(0, terms.size())
                .filter(term -> terms.get(term).isStraight())
                .boxed()
                .sorted(Comparator.comparingDouble(term -> -strengths.get(term)))
                .limit(MOST_TRIED)
                .sorted()
                .forEach(term -> misses.put(terms.get(term).name(), miss(rows, term, classes) - allowance));
        misses.keySet().removeAll(flat.forced());
        misses.values().removeIf(miss -> miss > CLOSE);
        return misses.entrySet().stream()
                .filter(miss -> miss.getValue() <= COPY || screens(miss.getKey(), misses.keySet(), sums, flat))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static double strength(CrossProducts sums, int term) {
        return Arrays.stream(sums.layout().columnsOf(term))
                .filter(j -> sums.centred(j, j) > 0)
                .mapToDouble(j -> Math.pow(sums.centred(j, sums.layout().width()), 2) / sums.centred(j, j))
                .sum();
    }

    private static boolean screens(String name, Set<String> suspects, CrossProducts sums, QuickFit.Flat flat) {
        Predicate<Term> others = term -> !suspects.contains(term.name());
        List<String> forced =
                Stream.concat(flat.forced().stream(), Stream.of(name)).toList();
        ForwardPath.Best beside = ForwardPath.of(
                sums, new QuickFit.Flat(flat.intercept(), forced), others.or(term -> forced.contains(term.name())));
        return ForwardPath.of(sums, flat, others).score() > SCREENING * (1 + beside.score());
    }

    /** A number with gaps may leak by which rows have it or, if most do, by its values. Levels take the target's order. */
    private static double miss(Dataset rows, int term, boolean classes) {
        int[] columns = rows.layout().columnsOf(term);
        double[] last = rows.column(columns[columns.length - 1]);
        if (columns.length == 1) {
            return miss(last, rows.target(), classes);
        }
        if (columns.length == 2 && rows.layout().terms().get(term).contrasts() == 0) {
            Dataset known = rows.where(row -> last[row] == 0);
            return Math.min(
                    miss(last, rows.target(), classes),
                    2 * known.size() > rows.size() ? miss(known.column(columns[0]), known.target(), classes) : 1);
        }
        double[] levels = new double[rows.size()];
        Arrays.stream(columns).forEach(j -> Dense.addScaled(levels, j + 1, rows.column(j), levels.length));
        double miss = miss(means(new Groups(levels), ranks(rows.target())), rows.target(), classes);
        return columns.length * LEAST_ROWS / 2 > levels.length ? 1 : miss * Math.max(1, columns.length / BANDS);
    }

    /** Classes take the column's order. The variation of n ranks is n³/12, or 3pq times that for two values. */
    private static double miss(double[] column, double[] target, boolean classes) {
        double[] places = ranks(column);
        double[] ranks = ranks(classes ? means(new Groups(target), places) : target);
        double variation = Dense.squares(ranks);
        Dense.scale(places, Math.copySign(1, Vector.dot(places, ranks, ranks.length)));
        double[] dealt = dealt(Arrays.stream(ranks).sorted().toArray(), places);
        return 12 * variation > LEAST_ROWS * Math.pow(ranks.length, 2)
                ? 1 - Vector.dot(ranks, dealt, ranks.length) / variation
                : 1;
    }

    private static double[] ranks(double[] values) {
        Groups ties = Groups.sorted(values);
        return Dense.picked(ties.ranks(), ties.ofRow);
    }

    /** Gives ascending values to the rows in a column's order. Rows that tie share theirs. */
    private static double[] dealt(double[] ascending, double[] column) {
        Groups ties = Groups.sorted(column);
        int[] order = ties.order();
        double[] given = new double[order.length];
        IntStream.range(0, order.length).forEach(i -> given[order[i]] = ascending[i]);
        return means(ties, given);
    }

    private static double[] means(Groups groups, double[] values) {
        return Dense.picked(groups.means(row -> values[row]), groups.ofRow);
    }
}
