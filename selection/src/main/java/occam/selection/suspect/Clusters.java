package occam.selection.suspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.LineSearch;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;

/**
 * Finds rows that share an effect which no feature carries, as a patient's visits do. Without it, whatever is constant for a patient
 * seems to rest on every row. A cluster is a label that the encoding lost, or a value of a number that stands for a unit.
 */
public final class Clusters {
    /** If the effects of neighbouring values correlate by more, they are a curve. */
    private static final double SMOOTH = 0.3;

    /** Groups fix a column if it varies within them less than this share of how often chance would have it. */
    private static final double STRAYS = 0.1;

    /** Among so few clusters, a handful of their own features can imitate their effects. */
    private static final int FEW = 30;

    /** A feature is in part the groups' own if this share of its variance lies between them. */
    static final double OWN = 0.2;

    /** The variance of the groups' effects over the noise's is sought within e to the power of ± 9. */
    private static final double[] LOG_RATIOS = LineSearch.grid(-9, 9, 19);

    /** A residual counts for no more than so many sd, so that one odd row makes no level matter. */
    static final double MOST_SD = 3.5;

    private Clusters() {}

    /** Returns every eliminated category, the most promising first. Each is judged on what those before it leave. */
    public static List<Suspect> features(Residuals residuals) {

        Map<Axes.Column, Double> alone = new LinkedHashMap<>();
        residuals.axes().lost.stream()
                .filter(column -> residuals.rows().layout().hasEffect(column.name()))
                .forEach(column -> alone.put(
                        column,
                        promise(column.groups(), residuals.beside(column.groups(), false), residuals.charge())));
        List<double[]> left = residuals.only(alone.keySet().stream()
                .map(column -> apartFrom(column.groups(), false, residuals.rows()))
                .reduce(term -> true, Predicate::and));
        List<Suspect> found = new ArrayList<>();
        for (Axes.Column column : alone.keySet().stream()
                .sorted(Comparator.comparing(alone::get).reversed())
                .toList()) {
            double promise = Math.max(
                    promise(column.groups(), left, residuals.charge()),
                    Math.min(Suspect.SURE, alone.getOrDefault(column, 0.0)));
            found.add(new Suspect(
                    Noise.clusters(column.name()),
                    List.of(column.axis()),
                    promise,
                    0,
                    1,
                    "each level of \"" + column.name() + "\" has an effect of its own"));
            left = promise > 0
                    ? left.stream()
                            .map(values -> without(column.groups(), values))
                            .toList()
                    : left;
        }
        return found;
    }

    /** Returns the log Bayes factor of effects of these groups that no one row accounts for. */
    static double promise(Groups groups, List<double[]> outputs, double charge) {
        return Residuals.sum(
                        outputs,
                        values -> best(
                                        groups,
                                        Arrays.stream(values)
                                                .map(r -> Math.max(-MOST_SD, Math.min(MOST_SD, r)))
                                                .toArray())
                                .gain)
                - charge;
    }

    static double[] without(Groups groups, double[] values) {
        double tau = best(groups, values).tau;
        double[] sums = groups.sums(values);
        return Dense.tabulate(
                values.length,
                i -> values[i] - tau * sums[groups.ofRow[i]] / (1 + tau * groups.sizes[groups.ofRow[i]]));
    }

    /** Returns the share of a column's variance that lies between the groups, beyond chance. */
    static double share(Groups groups, double[] column) {
        double[] values = column.clone();
        Dense.centre(values);
        int within = values.length - groups.count();
        double left = Math.max(0, 1 - Dense.squares(groups.scores(values)) / Dense.squares(values));
        return within == 0 ? 1 : 1 - left * (values.length - 1) / within;
    }

    /**
     * Returns a test that fails the curves and products which can imitate these groups' effects: those that lie mostly between the groups.
     * To leave out any other would hide the effects in its noise.
     *
     * @param change whether the effects change within a group, as a product with a column that lies between the groups does
     */
    static Predicate<Term> apartFrom(Groups groups, boolean change, Dataset rows) {
        Layout layout = rows.layout();
        return term -> term.isStraight()
                || Stream.concat(Stream.of(term.name()), term.parents().stream().filter(any -> change))
                        .map(name -> layout.columnsOf(layout.term(name)))
                        .noneMatch(columns -> columns.length > 0 && share(groups, rows.column(columns[0])) > 0.5);
    }

    private record Best(double tau, double gain) {}

    /** Returns the two most promising ways to group the rows. */
    static Stream<Suspect> in(Residuals residuals) {
        Axes axes = residuals.axes();
        List<Groups> known = axes.lost.stream()
                .filter(column -> residuals.rows().layout().hasEffect(column.name()))
                .map(Axes.Column::groups)
                .collect(Collectors.toCollection(ArrayList::new));
        record Found(Axes.Column column, double picked, double promise, Set<String> imitators) {}
        BiFunction<Axes.Column, Double, Found> found = (column, picked) -> {
            Set<String> imitators = column.groups().count() <= FEW && (column.saysUnit() || axes.lost.contains(column))
                    ? residuals.imitators((term, values) ->
                            fixes(column.groups(), values) || share(column.groups(), values) > 1 - STRAYS)
                    : Set.of();
            // A named unit is no less likely to have an effect than its features are, and so pays no charge against
            // them.
            double price = column.saysUnit() && !imitators.isEmpty() ? -residuals.charge() : picked;
            return new Found(
                    column,
                    price,
                    Residuals.sum(
                                    residuals.only(apartFrom(column.groups(), false, residuals.rows())
                                            .and(term -> !imitators.contains(term.name()))),
                                    left -> best(column.groups(), left).gain)
                            - residuals.charge()
                            - price,
                    imitators);
        };
        // A unit's own measurements group the rows as its number does, so fractions pay extra.
        return Stream.concat(
                        axes.lost.stream()
                                .filter(column -> !residuals.rows().layout().hasEffect(column.name()))
                                .map(column -> found.apply(column, Math.log(axes.lost.size()))),
                        axes.numbers.stream()
                                .filter(column -> (column.repeats()
                                                || (column.saysUnit()
                                                        && column.groups().count() >= OwnSlopes.LEAST_UNITS))
                                        && !residuals.fixed().contains(column.name())
                                        && axes.categories.stream()
                                                .noneMatch(other -> other.name().equals(column.name())))
                                .map(column -> found.apply(
                                        column,
                                        column.saysUnit()
                                                ? 0
                                                : Math.log(axes.numbers.size())
                                                        + (column.isWhole() ? 0 : Suspect.MARGIN)))
                                .filter(each -> each.promise > 0 && isUnit(each.column, residuals)))
                .sorted(Comparator.comparingDouble(each -> -each.promise))
                .filter(each -> known.stream().noneMatch(other -> areAlike(other, each.column.groups()))
                        && known.add(each.column.groups()))
                .limit(2)
                .map(each -> new Suspect(
                        Noise.clusters(each.column.name()),
                        List.of(each.column.axis()),
                        each.promise,
                        each.picked,
                        1,
                        "the errors of rows with the same \"" + each.column.name() + "\" are correlated",
                        each.imitators));
    }

    /**
     * Returns an effect that is smooth along some columns, as these groups of them show it. It is no less likely than features that resemble
     * it, and so pays no charge against them. The columns, a category, or a flag that the groups fix, such as one for weekends, are the effect itself.
     * Curves and pairs that were found only because they resemble it may hide it too.
     */
    static Suspect smooth(
            Noise noise, List<Axes.Column> along, Groups groups, double picked, String sign, Residuals residuals) {
        List<String> names = along.stream().map(Axes.Column::name).toList();
        BiPredicate<Term, double[]> resembles = (term, column) -> term.isStraight()
                && term.contrasts() == 0
                && !names.contains(term.name())
                && share(groups, column) > OWN
                && !fixes(groups, column);
        double price = residuals.imitators(resembles).isEmpty() ? picked : -residuals.charge();
        Set<String> imitators = residuals.imitators(resembles.or(
                (term, column) -> !term.isStraight() && !term.parents().equals(names) && share(groups, column) > OWN));
        return new Suspect(
                noise,
                along.stream().map(Axes.Column::axis).toList(),
                promise(groups, residuals.without(imitators, residuals.left()), residuals.charge()) - price,
                price,
                1,
                sign,
                imitators);
    }

    /**
     * A number stands for a unit if its name says so, or if it fixes another feature without that being a curve in it, as a square is.
     * A time, or a number with rough effects, does if it has shocks beyond the curves that were found, and a feature in the model has some too.
     */
    private static boolean isUnit(Axes.Column column, Residuals residuals) {
        Groups groups = new Groups(column.groups());
        Layout layout = residuals.rows().layout();
        boolean rough = residuals.beside(groups, false).stream().noneMatch(left -> isSmooth(groups, left));
        boolean shocks = (rough || column.saysTime()) && promise(groups, residuals.left(), residuals.charge()) > 0;
        return (column.saysUnit() && column.isWhole())
                || IntStream.range(0, layout.width())
                        .filter(j -> (rough || shocks)
                                && layout.termAt(j).isStraight()
                                && !layout.columns().get(j).equals(column.name()))
                        .anyMatch(j -> {
                            double[] other = residuals.rows().column(j);
                            return fixes(groups, other)
                                    ? column.saysTime() || turns(groups.means(i -> other[i])) > 2
                                    : shocks
                                            && column.isWhole()
                                            && residuals
                                                    .features()
                                                    .contains(layout.termAt(j).name())
                                            && share(groups, other) > OWN;
                        });
    }

    /** A unit's own measurement groups the rows as the unit does, but for a few ties. */
    private static boolean areAlike(Groups a, Groups b) {
        return (1 - STRAYS) * Crossings.cells(a, b).count() <= Math.min(a.count(), b.count());
    }

    private static boolean isSmooth(Groups sorted, double[] residuals) {
        double[] effects = sorted.scores(residuals);
        return Vector.dot(effects, Arrays.copyOfRange(effects, 1, effects.length), effects.length - 1)
                > SMOOTH * Dense.squares(effects);
    }

    /** Returns how often some values turn from rising to falling, or back. */
    private static long turns(double[] values) {
        double[] steps =
                Arrays.stream(Rankings.steps(values)).filter(step -> step != 0).toArray();
        return IntStream.range(1, steps.length)
                .filter(i -> steps[i] * steps[i - 1] < 0)
                .count();
    }

    /** Returns whether a column is all but constant within the groups, and far more so than by chance. */
    public static boolean fixes(Groups groups, double[] column) {
        double[] first = Dense.filled(groups.count(), Double.NaN);
        double most = STRAYS * (column.length - groups.count());
        int strays = 0;
        for (int i = 0; i < column.length && strays < most; i++) {
            int group = groups.ofRow[i];
            first[group] = Double.isNaN(first[group]) ? column[i] : first[group];
            strays += column[i] == first[group] ? 0 : 1;
        }
        return strays < most && strays + 1 < most * (1 - new Groups(column).chanceOfSharing());
    }

    /**
     * Returns the log likelihood that residuals gain from an effect of each group with the best variance τσ². With group sums s it is
     * −½ Σ log(1 + nτ) − (m/2) log(1 − Σ τs²/(1 + nτ) / Σ r²), whose slope at τ = 0 has the sign of Σ s² − Σ r².
     */
    private static Best best(Groups groups, double[] residuals) {
        return groups.count() == residuals.length
                ? new Best(0, 0)
                : best(
                        groups.sums(residuals),
                        Arrays.stream(groups.sizes).asDoubleStream().toArray(),
                        Dense.squares(residuals),
                        residuals.length);
    }

    /** Returns that gain for effects that multiply a number x, whose sums are Σ x r and whose sizes are Σ x². */
    public static double gain(double[] sums, double[] sizes, double total, int rows) {
        return best(sums, sizes, total, rows).gain;
    }

    private static Best best(double[] sums, double[] sizes, double total, int rows) {
        if (!(Dense.squares(sums) > total)) {
            return new Best(0, 0);
        }
        Groups bySize = new Groups(sizes);
        double[] squares =
                bySize.sums(Arrays.stream(sums).map(sum -> sum * sum / total).toArray());
        return Arrays.stream(LOG_RATIOS)
                .map(Math::exp)
                .mapToObj(tau -> {
                    double logDeterminant = 0;
                    double explained = 0;
                    for (int size = 0; size < squares.length; size++) {
                        logDeterminant += bySize.sizes[size] * Math.log1p(bySize.values[size] * tau);
                        explained += squares[size] * tau / (1 + bySize.values[size] * tau);
                    }
                    return new Best(tau, -(logDeterminant + rows * Math.log1p(-explained)) / 2);
                })
                .max(Comparator.comparingDouble(Best::gain))
                .orElseThrow();
    }
}
