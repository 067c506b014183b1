package occam.selection.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.data.Term;
import occam.core.encoding.screen.ClearShapes;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.probability.LogSum;

/** What each feature says on its own of some values, by the rows of its levels or of up to eight bins. It takes a few nanoseconds a cell. */
public final class Marginals {

    /** The variances of the bins' effects over that of the noise, which are equally likely. */
    private static final double[] RATIOS = {0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1};

    /** For each term, the log Bayes factor for the target's ranks or classes: as a line in its own ranks, or as effects with a variance of their own. */
    public final double[] alone;

    /** For each number, half the chi-square of the residuals' means beyond what chance gives. */
    public final double[] bent;

    /** Takes some of a scan's sample with a model's residuals, if any, in units of each row's sd, and the roots of the rows' precisions. */
    public Marginals(Scan scan, Dataset rows, List<double[]> residuals, List<double[]> roots) {
        Layout layout = rows.layout();
        List<double[]> targets = targets(rows.target(), scan.hasClasses());
        List<double[]> scores = new ArrayList<>();
        List<double[]> noises = new ArrayList<>();
        for (int c = 0; c < residuals.size(); c++) {
            double[] left = residuals.get(c);
            double[] root = roots.get(c);
            double variance = Dense.squares(left) / left.length;
            scores.add(Dense.multiply(new double[left.length], left, root));
            noises.add(Dense.tabulate(left.length, i -> (left[i] * left[i] + variance) / 2 * root[i] * root[i]));
        }
        alone = new double[layout.terms().size()];
        bent = new double[alone.length];

        scan.execution().forEach(alone.length, t -> weigh(t, scan, rows, targets, scores, noises));
    }

    private void weigh(
            int t, Scan scan, Dataset rows, List<double[]> targets, List<double[]> scores, List<double[]> noises) {
        Term term = rows.layout().terms().get(t);
        if (!term.isStraight() || term.columns().isEmpty()) {
            return;
        }
        boolean number = term.isNumber();
        int[] columns = rows.layout().columnsOf(t);
        Groups groups = number
                ? Groups.binned(rows.column(columns[0]))
                : new Groups(term.isEffect() ? levels(scan, rows, term) : rows.levels(t));
        alone[t] = related(groups, number, targets);
        if (columns.length > Math.max(1, term.contrasts()) && !term.isEffect()) {
            alone[t] =
                    Math.max(alone[t], related(new Groups(rows.column(columns[columns.length - 1])), false, targets));
        }
        for (Groups cut :
                number && !scores.isEmpty() ? withCodes(groups, rows.column(columns[0])) : List.<Groups>of()) {
            for (int c = 0; c < scores.size(); c++) {
                double excess = excess(cut.sums(scores.get(c)), cut.sums(noises.get(c)));
                bent[t] = Math.max(bent[t], excess * Math.sqrt((double) groups.count() / cut.count()));
            }
        }
    }

    /** Bins would blur the codes of a category, so whole numbers are also taken one by one, unless they span too few. */
    private static List<Groups> withCodes(Groups bins, double[] x) {
        if (Arrays.stream(x).anyMatch(value -> value != Math.rint(value))
                || Arrays.stream(x).allMatch(value -> Math.abs(value - x[0]) < bins.count() / 2.0)) {
            return List.of(bins);
        }
        Groups codes = new Groups(x);
        return codes.count() > bins.count() && codes.count() <= ClearShapes.MOST_CODES
                ? List.of(bins, codes)
                : List.of(bins);
    }

    private static double[] levels(Scan scan, Dataset rows, Term eliminated) {
        LongToDoubleFunction level = scan.labels().getOrDefault(Role.label(eliminated.name()), row -> 0);
        return Dense.tabulate(rows.size(), i -> level.applyAsDouble(rows.sourceRow(i)));
    }

    /** Returns the ranks, or each class's flag, with mean 0 and length 1. */
    private static List<double[]> targets(double[] target, boolean classes) {
        Groups values = Groups.sorted(target);
        List<double[]> byValue =
                classes && values.count() > 2 ? List.of(Dense.identity(values.count())) : List.of(values.ranks());
        return byValue.stream()
                .map(each -> Dense.unit(Dense.picked(each, values.ofRow)))
                .toList();
    }

    private static double related(Groups groups, boolean ordered, List<double[]> targets) {
        double most = Double.NEGATIVE_INFINITY;
        for (double[] target : targets) {
            double[] sums = groups.sums(target);
            most = Math.max(most, Math.max(ordered ? asLine(groups, sums) : most, asEffects(groups, sums)));
        }
        return most - Math.log(targets.size());
    }

    /** Returns the log Bayes factor of a line. Zellner's prior with g = m gives −½ log(1 + m) − ½ (m − 1) log(1 − r² m/(1 + m)). */
    public static double asLine(double rSquared, double rows) {
        return -(Math.log1p(rows) + (rows - 1) * Math.log1p(-rSquared * rows / (1 + rows))) / 2;
    }

    private static double asLine(Groups groups, double[] sums) {
        double[] ranks = groups.ranks();
        double spread = Double.MIN_NORMAL;
        for (int k = 0; k < ranks.length; k++) {
            spread += groups.sizes[k] * ranks[k] * ranks[k];
        }
        return asLine(Math.pow(Vector.dot(ranks, sums, sums.length), 2) / spread, groups.ofRow.length);
    }

    /** With sizes n, sums s and d = 1 + nτ, the log Bayes factor is −½ log(Π d × Σ (n/d)/m) − ½ (m − 1) log(1 − Σ τs²/d − (Σ s/d)²/Σ (n/d)). */
    private static double asEffects(Groups groups, double[] sums) {
        double rows = groups.ofRow.length;
        double[] logs = new double[RATIOS.length];
        for (int r = 0; r < logs.length; r++) {
            double logDeterminant = 0;
            double explained = 0;
            double level = 0;
            double weight = 0;
            for (int k = 0; k < sums.length; k++) {
                double d = 1 + groups.sizes[k] * RATIOS[r];
                logDeterminant += Math.log(d);
                explained += RATIOS[r] * sums[k] * sums[k] / d;
                level += sums[k] / d;
                weight += groups.sizes[k] / d;
            }
            double logResidual = Math.log1p(-explained - level * level / weight);
            logs[r] = -(logDeterminant + Math.log(weight / rows) + (rows - 1) * logResidual) / 2;
        }
        return LogSum.of(logs) - Math.log(logs.length);
    }

    private static double excess(double[] sums, double[] variances) {
        double excess = 0;
        for (int k = 0; k < sums.length; k++) {
            excess += variances[k] > 0 ? sums[k] * sums[k] / variances[k] - 1 : 0;
        }
        return excess / 2;
    }
}
