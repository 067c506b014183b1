package occam.selection.suspect;

import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.fit.noise.Groups;
import occam.selection.check.Scan;

/**
 * What a quick model leaves of a sample of the rows, by output and in units of each row's sd.
 *
 *
 * @param features the quick model's
 * @param among gives those of the model that may have only some terms
 * @param fixed the columns whose effects are absorbed or forced
 */
public record Residuals(
        Scan scan,
        Axes axes,
        List<double[]> left,
        Set<String> features,
        Function<Predicate<Term>, List<double[]>> among,
        List<String> fixed) {
    Dataset rows() {
        return scan.sample();
    }

    double charge() {
        return Suspect.charge(scan.products().rows());
    }

    /** Adds up a gain over the outputs. The residuals of k classes sum to nothing, and so count as k − 1. */
    static double sum(List<double[]> outputs, ToDoubleFunction<double[]> gain) {
        return outputs.stream().mapToDouble(gain).average().orElse(0) * Math.max(1, outputs.size() - 1);
    }

    /** Returns the table's own features that the model holds, alone or in a pair. */
    Set<String> straightNames() {
        Layout layout = rows().layout();
        return features.stream()
                .flatMap(name ->
                        Stream.concat(Stream.of(name), layout.terms().get(layout.term(name)).parents().stream()))
                .filter(name -> layout.terms().get(layout.term(name)).isStraight())
                .collect(Collectors.toSet());
    }

    /** Returns the terms whose first column passes a test, if the model holds any. In a long table they leave plenty of what they imitate. */
    Set<String> imitators(BiPredicate<Term, double[]> test) {
        Layout layout = rows().layout();
        IntPredicate passes = term -> test.test(layout.terms().get(term), rows().column(layout.columnsOf(term)[0]));
        return !scan.isWhole() || features.stream().mapToInt(layout::term).noneMatch(passes)
                ? Set.of()
                : IntStream.range(0, layout.terms().size())
                        .filter(passes)
                        .mapToObj(term -> layout.terms().get(term).name())
                        .collect(Collectors.toSet());
    }

    /** Returns the residuals of the model without some terms, or if there are none those given. */
    List<double[]> without(Set<String> names, List<double[]> otherwise) {
        return names.isEmpty() ? otherwise : among.apply(term -> !names.contains(term.name()));
    }

    /** Returns those of the model without the curves and products that can imitate the effects of these groups. */
    List<double[]> beside(Groups groups, boolean change) {
        return only(Clusters.apartFrom(groups, change, rows()));
    }

    /** Returns those of the model that may have only some terms. */
    List<double[]> only(Predicate<Term> offered) {
        return features.stream().map(rows().layout()::named).allMatch(offered) ? left : among.apply(offered);
    }

    /** Returns what effects of these groups leave of them all. */
    Residuals less(Groups groups) {
        return changed(values -> Clusters.without(groups, values));
    }

    /** Returns them all changed in one way. */
    Residuals changed(UnaryOperator<double[]> change) {
        UnaryOperator<List<double[]>> rest =
                outputs -> outputs.stream().map(change).toList();
        return new Residuals(scan, axes, rest.apply(left), features, among.andThen(rest), fixed);
    }

    boolean isGaussian() {
        return scan.meaning().response().isEmpty();
    }
}
