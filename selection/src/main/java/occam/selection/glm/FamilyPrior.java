package occam.selection.glm;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import occam.core.glm.Glm;
import occam.selection.linear.OwnVariances;
import occam.selection.space.ModelSpace;

/**
 * The weights' prior precision A, by slot. It is Zellner's, X̃ᵀW₀X̃ / g, except that a shrunk unit's levels are independent
 * of the other columns and have a variance of their own. That variance is optimised, and charged ½ log m.
 */
final class FamilyPrior {
    /** BIC wants the likeliest weights, and a g this many times m only keeps them finite. */
    private static final double VAGUE = 1e7;

    final Glm glm;
    private final ModelSpace space;
    private final boolean schwarz;
    private final double g;
    private final double charge;
    private final double[] variances;
    private final OwnVariances own;
    /** By column: its unit if that is shrunk, otherwise −1. */
    private final int[] shrunk;

    /** An empty g asks for BIC. */
    FamilyPrior(Glm glm, ModelSpace space, OptionalDouble g) {
        this(
                glm,
                space,
                g.isEmpty(),
                g.orElse(VAGUE * glm.count()),
                DoubleStream.generate(() -> 1).limit(space.count()).toArray());
    }

    private FamilyPrior(Glm glm, ModelSpace space, boolean schwarz, double g, double[] variances) {
        this.glm = glm;
        this.space = space;
        this.schwarz = schwarz;
        this.g = g;
        this.charge = Math.log(glm.count()) / 2;
        this.variances = variances;
        this.own = new OwnVariances(glm.layout(), space, variances);
        this.shrunk = new int[glm.intercept() + 1];
        Arrays.fill(shrunk, -1);
        for (int unit : space.units(each -> each.shrunk)) {
            Arrays.stream(space.unit(unit).columns).forEach(column -> shrunk[column] = unit);
        }
    }

    FamilyPrior withVariance(int unit, double variance) {
        double[] changed = variances.clone();
        changed[unit] = variance;
        return new FamilyPrior(glm, space, schwarz, g, changed);
    }

    /** Returns whether two columns are in one diagonal block of A, and so of its factor. */
    boolean relates(int column, int other) {
        return shrunk[column] == shrunk[other];
    }

    /** Returns an entry within a block of A, given two weights' columns and slots. */
    double precision(int column, int other, int slot, int otherSlot) {
        return shrunk[column] < 0
                ? glm.information(slot, otherSlot) / g
                : own.precision(column, other) * glm.acrossOutputs(slot, otherSlot);
    }

    /** Returns what a column costs besides its weights' volume. */
    double charge(int column) {
        return shrunk[column] >= 0 && space.unit(shrunk[column]).columns[0] == column ? charge : 0;
    }

    /** Returns the log evidence, given the log posterior's height and log |A| − log |H| for so many weights. */
    double logEvidence(double height, double penalty, double logRatio, int weights) {
        return schwarz ? height + penalty - weights * charge : height + logRatio / 2;
    }
}
