package occam.selection.suspect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.Decision;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.selection.check.Reference;
import occam.selection.check.RowCheck;
import occam.selection.check.Scan;

/**
 * Finds an odd row in a rare level of a category that has no other evidence. The level's effect would explain that row,
 * and so make the category matter. The row stays, but counts as one of the commonest level's.
 *
 * @param forced the features whose levels stand for themselves in any case
 */
public record LoneRows(List<String> forced) implements RowCheck {
    /** In a level of so many rows, the others outweigh one. */
    private static final int ENOUGH = 5;

    @Override
    public Optional<Finding> on(Scan all, Setting setting) {
        Layout layout = all.sample().layout();
        int[] terms = IntStream.range(0, layout.terms().size())
                .filter(t -> layout.terms().get(t).isStraight()
                        && layout.terms().get(t).contrasts() > 1
                        && forced.stream().noneMatch(layout.terms().get(t).name()::equalsIgnoreCase)
                        && Arrays.stream(sizes(all, t)).anyMatch(size -> size < ENOUGH))
                .toArray();
        // No one row of a class has much evidence to give.
        if (terms.length == 0 || !setting.acts() || all.hasClasses()) {
            return Optional.empty();
        }
        Scan rows = all;
        List<String> found = new ArrayList<>();
        Optional<Reference> model = setting.fitter().apply(all);
        for (int term : terms) {
            Set<Long> odd = model.map(whole -> odd(
                            all,
                            term,
                            whole.among(other ->
                                    !other.name().equals(layout.termNames().get(term)))))
                    .orElse(Set.of());
            if (!odd.isEmpty()) {
                found.add('"' + layout.terms().get(term).name() + "\" in data row" + (odd.size() > 1 ? "s " : " ")
                        + Words.listed(
                                odd.stream().map(row -> String.valueOf(row + 1)).toList(), ", "));
                rows = rows.of(rows.design()
                        .mapped(layout, batch -> moved(batch, all, term, i -> odd.contains(batch.sourceRow(i)))));
            }
        }
        return found.isEmpty()
                ? Optional.empty()
                : Optional.of(new Finding(
                        new Decision.Note(
                                Decision.Stage.ROWS,
                                "lone",
                                "Took the commonest level for " + String.join(" and ", found)
                                        + ": an odd target in a rare level would be the category's only evidence.",
                                false),
                        rows));
    }

    /** Returns about how many rows each level has, the baseline first. */
    private static double[] sizes(Scan all, int term) {
        Layout layout = all.sample().layout();
        double[] shares = Arrays.stream(layout.columnsOf(term))
                .limit(layout.terms().get(term).contrasts())
                .mapToDouble(all.products()::mean)
                .toArray();
        return DoubleStream.concat(DoubleStream.of(1 - Arrays.stream(shares).sum()), Arrays.stream(shares))
                .map(share -> share * (double) all.products().rows() + 0.5)
                .toArray();
    }

    /** Takes the model without the category. */
    private static Set<Long> odd(Scan all, int term, Reference model) {
        double[] sizes = sizes(all, term);
        Set<Long> odd = new TreeSet<>();
        if (Clusters.promise(
                        new Groups(all.sample().levels(term)),
                        model.residuals(all.sample()),
                        Suspect.charge(all.products().rows()))
                < 0) {
            all.design()
                    .scan(
                            all.execution(),
                            batch -> {
                                double[] codes = batch.levels(term);
                                double[] left = model.residuals(batch).get(0);
                                return IntStream.range(0, left.length)
                                        .filter(i -> codes[i] >= 0
                                                && sizes[(int) codes[i]] < ENOUGH
                                                && Math.abs(left[i]) > Clusters.MOST_SD)
                                        .mapToObj(batch::sourceRow)
                                        .toList();
                            },
                            odd::addAll);
        }
        return odd;
    }

    /** Puts some rows in the commonest level. */
    private static Dataset moved(Dataset rows, Scan all, int term, IntPredicate which) {
        double[] sizes = sizes(all, term);
        int first = rows.layout().columnsOf(term)[0];
        int level = IntStream.range(0, sizes.length)
                .boxed()
                .max(Comparator.comparingDouble(each -> sizes[each]))
                .orElseThrow();
        return rows.with(j -> j < first || j >= first + sizes.length - 1
                ? rows.column(j)
                : Dense.tabulate(
                        rows.size(), i -> !which.test(i) ? rows.column(j)[i] : j == first + level - 1 ? 1 : 0));
    }
}
