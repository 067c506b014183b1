package occam.selection.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import occam.core.Decision;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Rows;
import occam.core.encoding.Codes;
import occam.core.linalg.Vector;
import occam.selection.search.Lazy;

/** Finds missing-value codes: {@link OddValues} whose rows the others' model explains better without them. */
public final class MissingCodes implements RowCheck {
    /** The nats by which a gap must explain the rows better than their values do. */
    private static final double MARGIN = 5;

    /** Each fill is judged by a fit of its own, so where many columns have one, only so many are. */
    private static final int MOST_FILLS = 20;

    @Override
    public Optional<Finding> on(Scan all, Setting setting) {
        Dataset whole = all.sample();
        // A far cell would hide the codes in its column, and bend the model that judges them.
        List<Tails.Fence> fences = FarRows.fences(all).stream()
                .filter(fence -> OddValues.atEnds(whole, fence.column()).isEmpty())
                .toList();
        Dataset sample = fences.isEmpty() ? whole : whole.where(row -> !FarRows.isOutside(fences, whole, row));
        int target = sample.layout().width();
        List<OddValues> suspects = suspects(sample, all);
        if (suspects.isEmpty()) {
            return Optional.empty();
        }
        // Each row may have a code in some column, so the model is fitted with the cells filled in, and not without
        // their rows.
        Dataset answered = sample.where(
                row -> suspects.stream().noneMatch(each -> each.column() == target && each.holds(sample, row)));
        Scan fitted = all.of(filled(answered, suspects, -1));
        return setting.fitter().apply(fitted).flatMap(model -> {
            Lazy<Optional<Reference>> quieter =
                    new Lazy<>(() -> setting.closer().at(fitted, model, false));
            SortedMap<String, List<Double>> codes = new TreeMap<>();
            boolean central = false;

            for (OddValues each : suspects) {
                Dataset pool = each.column() == target ? sample : answered;
                Dataset own = pool.where(row -> each.holds(pool, row));
                Dataset given = filled(own, suspects, each.column());
                Dataset without = filled(own, suspects, -1);
                if (each.column() == target
                        ? areCodes(each, given, model)
                        : own.size() > 0 && areBetter(each, without, given, model, quieter)) {
                    codes.put(Rows.name(sample.layout(), each.column()), each.values());
                    central |= each.kind().isFill();
                }
            }
            return codes.isEmpty() ? Optional.empty() : Optional.of(decide(new Codes(codes), central, all, setting));
        });
    }

    private static List<OddValues> suspects(Dataset sample, Scan all) {
        Layout layout = sample.layout();
        int target = layout.width();
        IntPredicate isNumber = j -> sample.size() >= FarRows.LEAST_ROWS
                && FarRows.isNumber(layout, j)
                && (j == target || layout.termAt(j).parents().isEmpty());

        List<OddValues> found = all
                .execution()
                .map(
                        all.hasClasses() ? target : target + 1,
                        j -> isNumber.test(j)
                                ? OddValues.in(sample, j, all.products().mean(j))
                                        .filter(odd -> FarRows.measures(all, j)
                                                && !odd.values().isEmpty())
                                : Optional.<OddValues>empty())
                .stream()
                .flatMap(Optional::stream)
                .toList();
        // Those that go most with the target have the most to hand on. A fill that comes with codes is always judged.

        Set<OddValues> passed = found.stream()
                .filter(odd -> odd.kind().isFill() && odd.values().size() == 1)
                .sorted(Comparator.comparingDouble(odd -> -FarRows.chiSquared(all.products(), odd.column())))
                .skip(MOST_FILLS)
                .collect(Collectors.toSet());
        return found.stream().filter(odd -> !passed.contains(odd)).toList();
    }

    /**
     * A feature may act through a curve or a pair that no line shows, so a plain code or fill stands if its rows' targets are ordinary. Shared errors may have
     * taken up what real values explain, so the model without them decides only what the plain one cannot.
     */
    private static boolean areBetter(
            OddValues suspect, Dataset without, Dataset given, Reference model, Lazy<Optional<Reference>> quieter) {
        ToDoubleFunction<Reference> gain = any -> any.logLikelihood(without) - any.logLikelihood(given);
        double plain = gain.applyAsDouble(model);
        return Math.abs(plain) > MARGIN
                ? plain > 0
                : (suspect.kind().isPlain()
                                && model.residuals(without).stream().allMatch(left -> Math.abs(Vector.mean(left)) < 1))
                        || quieter.get()
                                .filter(other -> gain.applyAsDouble(other) > MARGIN)
                                .isPresent();
    }

    /** A target's rows are lost with it, and a floor or a ceiling may be real, so its values must also be usual codes. */
    private static boolean areCodes(OddValues target, Dataset rows, Reference model) {
        return target.areUsual() && 2 * rows.where(model.misses(rows)).size() > rows.size();
    }

    private static Finding decide(Codes codes, boolean central, Scan all, Setting setting) {
        List<String> each = new ArrayList<>();
        codes.byColumn().forEach((column, values) -> {
            String spelled = values.stream().map(Words::spelling).collect(Collectors.joining(" and "));
            each.add(spelled + " in \"" + column + '"');
        });
        String found = Words.listed(each, ", ");
        String why = ": such values recur " + (central ? "as a filled-in mean or a code does" : "far from the rest")
                + ", and the other rows' model does not explain them.";
        if (!setting.acts()) {
            return setting.kept("Kept " + found + ", which may stand for missing values" + why, all);
        }
        String reason = "Took " + found + " for missing values" + why + " --outliers keep keeps them as numbers.";
        return new Finding(
                new Decision.CodedGaps(codes.byColumn(), reason),
                setting.rereader().apply(codes));
    }

    /** Returns the rows with what is expected for each suspect, except in one column. */
    private static Dataset filled(Dataset rows, List<OddValues> suspects, int except) {
        return rows.with(j -> suspects.stream()
                .filter(each -> each.column() == j && j != except)
                .findAny()
                .map(each -> each.replaced(rows))
                .orElse(rows.column(j)));
    }
}
