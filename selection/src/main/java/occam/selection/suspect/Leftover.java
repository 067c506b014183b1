package occam.selection.suspect;

import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import occam.core.data.Cycle;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.selection.check.QuickFit;

/** What a form of the noise roughly leaves of residuals. A strong one hides weaker ones, which matter all the more once it is allowed for. */
public final class Leftover {
    private Leftover() {}

    /** Returns the forms to weigh once these are taken: those that then show clearly, and those still waiting that could not be expected to. */
    public static List<Suspect> revised(List<Suspect> waiting, List<Suspect> taken, Residuals residuals) {
        Residuals left = of(taken, residuals);
        List<Suspect> shown = Suspect.in(left, Clusters.features(left)).stream()
                .filter(suspect -> suspect.promise() > Suspect.MARGIN
                        && taken.stream().noneMatch(each -> excludes(each.noise(), suspect.noise())))
                .toList();
        return Stream.concat(
                        shown.stream(),
                        waiting.stream()
                                .filter(suspect -> shown.stream()
                                                .noneMatch(each -> each.noise().equals(suspect.noise()))
                                        && mayBeTakenOut(suspect, taken, residuals)))
                .filter(suspect -> !isMisfit(suspect, residuals))
                .sorted(Comparator.comparing(suspect -> !(suspect.noise().equals(Noise.NUGGET)
                        && taken.stream().anyMatch(each -> each.noise().isSerial()))))
                .toList();
    }

    /** Classes' effects take their schools' with them. A series and clusters do so only where either stands in for the other, unless features resemble it. */
    private static boolean mayBeTakenOut(Suspect suspect, List<Suspect> taken, Residuals residuals) {
        Noise.Kind kind = suspect.noise().kind();
        Noise.Kind rival = kind == Noise.Kind.AR1 ? Noise.Kind.CLUSTERS : Noise.Kind.AR1;
        return !suspect.imitators().isEmpty()
                || (kind != Noise.Kind.AR1 && kind != Noise.Kind.CLUSTERS)
                || suspect.noise().effects().stream().anyMatch(residuals.rows().layout()::hasEffect)
                || taken.stream()
                        .anyMatch(each ->
                                each.noise().kind() != rival && !each.noise().equals(Noise.NUGGET));
    }

    /** Lesser effects of the values of a number that has a curve or a pair are what those have missed, unless its name says more. */
    private static boolean isMisfit(Suspect suspect, Residuals residuals) {
        Layout layout = residuals.rows().layout();
        return suspect.noise().kind() == Noise.Kind.CLUSTERS
                && residuals.features().stream()
                        .flatMap(name -> layout.named(name).parents().stream())
                        .anyMatch(name -> suspect.noise().effects().contains(name)
                                && QuickFit.isNumber(layout.named(name))
                                && !Axes.isNamed(name));
    }

    /** Rows have one series and one variance, and a nugget was weighed with its series. */
    private static boolean excludes(Noise taken, Noise other) {
        return taken.equals(other)
                || (taken.isSerial() && (other.isSerial() || other.equals(Noise.NUGGET)))
                || (taken.kind() == Noise.Kind.VARIANCE && other.kind() == taken.kind());
    }

    /** Returns what these forms leave, in units of its own sd. */
    static Residuals of(List<Suspect> forms, Residuals residuals) {
        Residuals left = residuals;
        for (Suspect form : forms) {
            left = left.changed(without(form, residuals.rows()))
                    .changed(values -> Dense.scale(Dense.unit(values), Math.sqrt(values.length)));
        }
        return left;
    }

    /** Returns errors less those that the rows share under these forms. */
    public static double[] unshared(double[] errors, List<Suspect> forms, Dataset rows) {
        double[] left = errors;
        for (Suspect form : forms) {
            left = form.noise().kind() == Noise.Kind.VARIANCE
                    ? left
                    : without(form, rows).apply(left);
        }
        return left;
    }

    private static UnaryOperator<double[]> without(Suspect form, Dataset rows) {
        List<double[]> axes =
                form.axes().stream().map(axis -> axis.values().apply(rows)).toList();
        Noise noise = form.noise().parts().get(0);
        return switch (noise.kind()) {
            case VARIANCE -> evened(Groups.binned(axes.get(0)));
            case CLUSTERS -> less(new Groups(axes.get(0)));
            case CELLS -> less(Crossings.cells(new Groups(axes.get(0)), new Groups(axes.get(1))));
            case FIELD -> less(Crossings.cells(Groups.binned(axes.get(0)), Groups.binned(axes.get(1))));
            case SEASON -> less(new Groups(new Cycle(noise.columns().get(1)).phases(axes.get(0))));
            case PANEL ->
                innovations(new Groups(axes.get(0)), Groups.sorted(axes.get(1)).order());
            case AR1 -> innovations(new Groups(new int[rows.size()], 1), Persistence.order(form.axes(), rows));
            default -> UnaryOperator.identity();
        };
    }

    private static UnaryOperator<double[]> less(Groups groups) {
        return values -> Clusters.without(groups, values);
    }

    private static UnaryOperator<double[]> evened(Groups bins) {
        return values -> {
            double[] squares = bins.means(i -> values[i] * values[i]);
            return Dense.tabulate(
                    values.length, i -> values[i] / Math.sqrt(squares[bins.ofRow[i]] + Double.MIN_NORMAL));
        };
    }

    private static UnaryOperator<double[]> innovations(Groups units, int[] order) {
        int[] previous = Panels.previous(units, order);
        return values -> Memory.less(Clusters.without(units, values), order, previous);
    }
}
