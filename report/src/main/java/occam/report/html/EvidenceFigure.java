package occam.report.html;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import occam.core.fit.EvidenceSurface;
import occam.core.fit.Fit;
import occam.core.linalg.Matrix;
import occam.report.format.Numbers;
import occam.report.plot.Axis;
import occam.report.plot.Contours;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;

/** Draws the evidence around a fit. Here a and b are the logarithms of the factors on A and B, so the fit is at 0. */
final class EvidenceFigure {
    /** How far below the peak each contour lies, in nats. */
    private static final double[] DROPS = {16, 8, 4, 2, 1};

    private static final double[] TINTS = {0.14, 0.29, 0.47, 0.7, 1};
    private static final int STEPS = 101;

    /** The evidence levels off as α or β grows, so the view ends a factor of a thousand past the fit and the peak. */
    private static final double FARTHEST = Math.log(1e3);

    /** A fixed α or β may lie far from the best. */
    private static final double SEARCHED = Math.log(1e15);

    /** A rise of fewer nats than this is no other peak. */
    private static final double LEVEL = 0.01;

    private final EvidenceSurface surface;
    private final AlphaScale alpha;
    private final double peakA;

    EvidenceFigure(Fit fit) {
        surface = fit.surface();
        alpha = new AlphaScale(fit);
        peakA = surface.passesThroughFit() ? peak(this::profile) : 0;
    }

    Figure figure() {
        double[] as = around(peakA, this::profile);
        double[] bs = around(
                peak(b -> at(peakA, b)),
                b -> DoubleStream.of(as).map(a -> at(a, b)).max().orElseThrow());
        double[] profile = DoubleStream.of(as).map(this::profile).toArray();
        double highest = Math.max(profile(peakA), DoubleStream.of(profile).max().orElseThrow());
        double[] x = DoubleStream.of(as).map(alpha::at).toArray();
        double[] y = DoubleStream.of(bs).map(b -> surface.beta() * Math.exp(b)).toArray();
        Contours contours = new Contours(x, y, Matrix.tabulate(STEPS, STEPS, (i, j) -> at(as[i], bs[j]) - highest));
        List<Mark> regions = new ArrayList<>();
        for (int i = 0; i < DROPS.length; i++) {
            String name = (i == 0 ? "Nats below the peak: " : "") + Numbers.brief(DROPS[i]);
            regions.add(contours.atLeast(-DROPS[i], Style.PRIMARY.tint(TINTS[i]).named(name)));
        }
        Axis across = alpha.axis().from(x[0]).to(x[STEPS - 1]);
        Plot map = Plot.of(across, Axis.log("Noise precision β").from(y[0]).to(y[STEPS - 1]))
                .with(regions);
        Plot side =
                Plot.of(across, Axis.linear("Log evidence at the best β")).with(Mark.line(Style.PRIMARY, x, profile));
        if (surface.passesThroughFit()) {
            map = map.with(fitted(surface.beta()));
            side = side.with(fitted(at(0, 0)));
        }
        return Figure.of("Evidence over alpha and beta", caption(), map.widened(1.5), side);
    }

    private List<Mark> fitted(double height) {
        return List.of(
                Mark.vertical(Style.GUIDE, alpha.at(0)),
                Mark.point(Style.CONTRAST.named("The fit"), alpha.at(0), height));
    }

    private String caption() {
        String where = surface.passesThroughFit()
                ? profile(peakA) > at(0, 0) + LEVEL
                        ? " An option, or a rule that a warning names, holds the fit off the peak."
                        : ""
                : " The evidence is highest as α grows without limit, which switches every feature off.";
        return "A small α wastes probability on weights that the data rule out, and a large one cannot fit. The"
                + " smaller the dark region, the better the data determine α and β." + alpha.remark() + where;
    }

    private double at(double a, double b) {
        return surface.logEvidence(Math.exp(a), Math.exp(b));
    }

    private double profile(double a) {
        return at(a, maximum(b -> at(a, b)));
    }

    /** Returns where a function is highest, preferring the fit. */
    private static double peak(DoubleUnaryOperator f) {
        double best = maximum(f);
        double enough = f.applyAsDouble(best) - LEVEL;
        // On a plateau, the nearest point that is as good keeps the view small.
        return DoubleStream.of(Series.between(0, best, STEPS))
                .filter(place -> f.applyAsDouble(place) >= enough)
                .findFirst()
                .orElse(best);
    }

    private static double maximum(DoubleUnaryOperator f) {
        return new BrentOptimizer(1e-9, 1e-7)
                .optimize(
                        MaxEval.unlimited(),
                        new UnivariateObjectiveFunction(f::applyAsDouble),
                        GoalType.MAXIMIZE,
                        new SearchInterval(-SEARCHED, SEARCHED, 0))
                .getPoint();
    }

    /** Returns a grid that holds the fit and the outermost contour around a peak. */
    private static double[] around(double peak, DoubleUnaryOperator f) {
        double from = Math.min(0, edge(peak, f, -1));
        double to = Math.max(0, edge(peak, f, 1));
        double margin = 0.04 * (to - from);
        return Series.between(from - margin, to + margin, STEPS);
    }

    private static double edge(double peak, DoubleUnaryOperator f, int direction) {
        double floor = f.applyAsDouble(peak) - DROPS[0];
        double reach = 1e-4;
        while (reach < FARTHEST && f.applyAsDouble(peak + direction * reach) > floor) {
            reach *= 1.1;
        }
        return peak + direction * reach;
    }
}
