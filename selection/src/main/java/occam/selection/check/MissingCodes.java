package occam.selection.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.Decision;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Rows;
import occam.core.encoding.Codes;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.selection.search.Lazy;

/** Finds missing-value codes: a few repeated values beyond a wide gap, whose rows the others' model explains better without them. */
public final class MissingCodes implements RowCheck {
    /** The most distinct codes at one end of a column. */
    private static final int MOST_CODES = 8;

    /** Fewer cells are far rows. */
    private static final int LEAST_CELLS = 3;

    /** A fifth of the rows, with room for chance. */
    private static final double MOST_SHARE = 0.27;

    /** The nats by which a gap must explain the rows better than their values do. */
    private static final double MARGIN = 5;

    /** Such as 9, 98, 777, 999.9, −1 and −9999. */
    private static final Pattern USUAL = Pattern.compile("-?(9*[6-9]|8+|7+|6+)(\\.9+)?|-[1-5]");

    /** One column's suspects, and the mean of its other values. */
    private record Suspects(int column, List<Double> values, double typical) {
        boolean holds(Dataset rows, int row) {
            return values.contains(rows.column(column)[row]);
        }
    }

    @Override
    public Optional<Finding> on(Scan all, Setting setting) {
        Dataset whole = all.sample();
        // A far cell would hide the codes in its column, and bend the model that judges them.
        List<Tails.Fence> fences = FarRows.fences(all).stream()
                .filter(fence -> suspects(whole, fence.column()).isEmpty())
                .toList();
        Dataset sample = fences.isEmpty() ? whole : whole.where(row -> !FarRows.isOutside(fences, whole, row));
        int target = sample.layout().width();
        boolean classes = all.hasClasses();
        List<Suspects> suspects =
                all.execution().map(classes ? target : target + 1, j -> inColumn(j, sample, all)).stream()
                        .flatMap(Optional::stream)
                        .toList();
        if (suspects.isEmpty()) {
            return Optional.empty();
        }
        // Each row may have a code in some column, so the model is fitted with the cells filled in, and not without
        // their rows.
        Dataset answered = sample.where(
                row -> suspects.stream().noneMatch(each -> each.column == target && each.holds(sample, row)));
        Scan fitted = all.of(filled(answered, suspects, -1));
        Lazy<Optional<Reference>> quieter = new Lazy<>(() -> setting.quieter().apply(fitted));
        return setting.fitter().apply(fitted).flatMap(model -> {
            SortedMap<String, List<Double>> codes = new TreeMap<>();

            for (Suspects each : suspects) {
                Dataset pool = each.column == target ? sample : answered;
                Dataset own = pool.where(row -> each.holds(pool, row));
                Dataset given = filled(own, suspects, each.column);
                Dataset without = filled(own, suspects, -1);
                if (each.column == target
                        ? areCodes(each, given, model)
                        : own.size() > 0 && areBetter(without, given, model, quieter)) {
                    codes.put(Rows.name(sample.layout(), each.column), each.values);
                }
            }
            return codes.isEmpty() ? Optional.empty() : Optional.of(decide(new Codes(codes), all, setting));
        });
    }

    /** Shared errors may have taken up what real values explain, so the model without them decides only what the plain one cannot. */
    private static boolean areBetter(
            Dataset without, Dataset given, Reference model, Lazy<Optional<Reference>> quieter) {
        ToDoubleFunction<Reference> gain = any -> any.logLikelihood(without) - any.logLikelihood(given);
        double plain = gain.applyAsDouble(model);
        return Math.abs(plain) > MARGIN
                ? plain > 0
                : quieter.get()
                        .filter(other -> gain.applyAsDouble(other) > MARGIN)
                        .isPresent();
    }

    /** A target's rows are lost with it, and a floor or a ceiling may be real, so its values must also be usual codes. */
    private static boolean areCodes(Suspects target, Dataset rows, Reference model) {
        return target.values.stream().allMatch(MissingCodes::isUsual)
                && 2 * rows.where(model.misses(rows)).size() > rows.size();
    }

    private static Finding decide(Codes codes, Scan all, Setting setting) {
        List<String> each = new ArrayList<>();
        codes.byColumn().forEach((column, values) -> {
            String spelled = values.stream().map(Words::spelling).collect(Collectors.joining(" and "));
            each.add(spelled + " in \"" + column + '"');
        });
        String found = Words.listed(each, ", ");
        String why = ": such values recur far from the rest, and the other rows' model does not explain them.";
        if (!setting.acts()) {
            return setting.kept("Kept " + found + ", which may stand for missing values" + why, all);
        }
        String reason = "Took " + found + " for missing values" + why + " --outliers keep keeps them as numbers.";
        return new Finding(
                new Decision.CodedGaps(codes.byColumn(), reason),
                setting.rereader().apply(codes));
    }

    /** Returns the rows with a typical value for each suspect, except in one column. */
    private static Dataset filled(Dataset rows, List<Suspects> suspects, int except) {
        return rows.with(j -> suspects.stream()
                .filter(each -> each.column == j && j != except)
                .findAny()
                .map(each ->
                        Dense.tabulate(rows.size(), row -> each.holds(rows, row) ? each.typical : rows.column(j)[row]))
                .orElse(rows.column(j)));
    }

    /** Cuts as many values as it can off the two ends. */
    private static Optional<Suspects> suspects(Dataset sample, int column) {
        double[] values = sample.column(column);
        if (!mayHaveCodes(values)) {
            return Optional.empty();
        }
        // What filled in gaps may lie anywhere.
        Groups groups = Groups.sorted(FarRows.given(values));
        double[] distinct = groups.values;
        for (int cut = Math.min(2 * MOST_CODES, distinct.length - 2); cut > 0; cut--) {
            for (int below = Math.max(0, cut - MOST_CODES); below <= Math.min(cut, MOST_CODES); below++) {
                int high = distinct.length - 1 - (cut - below);
                if (areCutOff(groups, below, high, MOST_SHARE * values.length)) {
                    double least = distinct[below];
                    DoublePredicate inside = x -> x >= least && x <= distinct[high];
                    List<Double> codes = Arrays.stream(distinct)
                            .filter(inside.or(FarRows::isComputed).negate())
                            .boxed()
                            .toList();
                    double typical =
                            Arrays.stream(values).filter(inside).average().orElseThrow();
                    return Optional.of(new Suspects(column, codes, typical));
                }
            }
        }
        return Optional.empty();
    }

    /** Returns whether the ascending values outside these places may all be codes, in at most so many cells. */
    private static boolean areCutOff(Groups groups, int low, int high, double mostCells) {
        double[] distinct = groups.values;
        int[] outside = IntStream.concat(IntStream.range(0, low), IntStream.range(high + 1, distinct.length))
                .toArray();
        int cells = Arrays.stream(outside).map(group -> groups.sizes[group]).sum();
        double rest = distinct[high] - distinct[low];
        IntPredicate isCode = group -> (groups.sizes[group] > 1 || isUsual(distinct[group]))
                && isBeyond(distinct[group], distinct[group < low ? low : high], rest);
        return cells >= LEAST_CELLS
                && cells <= mostCells
                && Arrays.stream(outside).allMatch(isCode);
    }

    /** Zeros stand for gaps in a measurement that is never near 0, such as a blood pressure. They are often real, so they join no other code. */
    private static Optional<Suspects> zeros(Dataset sample, int column) {
        double[] values = sample.column(column);
        int cells = 0;
        for (double value : values) {
            cells += value == 0 ? 1 : 0;
        }
        if (column == sample.layout().width() || cells < LEAST_CELLS || cells > MOST_SHARE * values.length) {
            return Optional.empty();
        }
        double[] others = Arrays.stream(values).filter(value -> value != 0).toArray();
        DoubleSummaryStatistics rest = Arrays.stream(others).summaryStatistics();
        boolean clear = 4 * rest.getMin() > rest.getMax() - rest.getMin() && new Groups(others).count() > MOST_CODES;
        return clear ? Optional.of(new Suspects(column, List.of(0.0), rest.getAverage())) : Optional.empty();
    }

    /** An end must be a usual code or recur. Whole numbers from 0 to at most 4 have no room for a gap. */
    private static boolean mayHaveCodes(double[] values) {
        double least = values[0];
        double most = values[0];
        for (double value : values) {
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
        int atEnds = 0;
        boolean whole = true;
        for (double value : values) {
            atEnds += value == least || value == most ? 1 : 0;
            whole &= value == (int) value;
        }
        return !(whole && least >= 0 && most <= 4) && (atEnds >= LEAST_CELLS || isUsual(least) || isUsual(most));
    }

    /** A usual code needs less of a gap, as 9 does after answers from 1 to 5, and −9 none below a column that is never negative. The next whole number is none. */
    private static boolean isBeyond(double value, double end, double range) {
        double gap = Math.abs(value - end);

        return gap > (Tails.GAP + 1e-6) * range
                || (isUsual(value) && gap > (value < 0 && end >= 0 ? Math.min(1, range / 2) : Math.max(1, range / 2)));
    }

    private static Optional<Suspects> inColumn(int column, Dataset sample, Scan all) {
        boolean own = column == sample.layout().width()
                || sample.layout().termAt(column).parents().isEmpty();
        if (sample.size() < FarRows.LEAST_ROWS || !FarRows.isNumber(sample.layout(), column) || !own) {
            return Optional.empty();
        }
        return suspects(sample, column)
                .or(() -> zeros(sample, column))
                .filter(found -> FarRows.measures(all, column) && !found.values.isEmpty());
    }

    private static boolean isUsual(double value) {
        return (value <= -1 || value >= 6)
                && (value == Math.rint(value) || Math.abs(value % 1) > 0.89)
                && USUAL.matcher(Words.spelling(value)).matches();
    }
}
