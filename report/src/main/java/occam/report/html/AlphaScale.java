package occam.report.html;

import occam.core.fit.Fit;
import occam.core.fit.WeightPrior;
import occam.report.plot.Axis;

/** Names the strength of a fit's weight prior: α where A is α times something known, and otherwise a factor on A. */
record AlphaScale(boolean absolute, double fitted) {
    AlphaScale(Fit fit) {
        this(hasAlpha(fit), hasAlpha(fit) ? fit.surface().alpha() : 1);
    }

    private static boolean hasAlpha(Fit fit) {
        WeightPrior.Kind kind = fit.options().weightPrior().kind();
        return kind == WeightPrior.Kind.SCALAR || kind == WeightPrior.Kind.MATRIX;
    }

    Axis axis() {
        return Axis.log(absolute ? "Weight precision α" : "Factor α on the fitted A");
    }

    /** Returns the place on the axis of A × exp(logFactor). */
    double at(double logFactor) {
        return fitted * Math.exp(logFactor);
    }

    /** Returns a sentence for a caption, with a space before it, or nothing. */
    String remark() {
        return absolute ? "" : " A keeps its fitted shape.";
    }
}
