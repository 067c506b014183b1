package occam.selection.glm;

import java.util.Arrays;
import java.util.Comparator;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.glm.Glm;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.selection.linear.OwnVariances;
import occam.selection.space.ModelSpace;
import org.jspecify.annotations.Nullable;

/**
 * The weights' prior precision A, by slot. It is Zellner's, X̃ᵀW₀X̃ / g, except that a shrunk unit's levels are independent
 * of the other columns and have a variance of their own. That variance is optimised, and charged ½ log m. Zellner's prior widens as a class gets rarer, so that each would cost ½ log m however little its rows say. Unless g is named, no class has a wider prior than the second commonest.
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

    private final @Nullable Classes classes;

    /** W₀ with the rare classes' shares raised, over the true W₀'s entry for the commonest later class. */
    private record Classes(int commonest, Matrix weights) {
        static Classes evened(Glm glm) {
            double[] odds = DoubleStream.concat(
                            DoubleStream.of(0), Arrays.stream(glm.base().weights()))
                    .map(Math::exp)
                    .toArray();
            double[] shares = Dense.scale(odds, 1 / Arrays.stream(odds).sum());
            double second = Arrays.stream(shares).sorted().toArray()[shares.length - 2];
            double[] raised =
                    Arrays.stream(shares).map(share -> Math.max(share, second)).toArray();
            double total = Arrays.stream(raised).sum();
            int top = IntStream.range(1, shares.length)
                    .boxed()
                    .max(Comparator.comparingDouble(c -> shares[c]))
                    .orElseThrow();
            return new Classes(
                    top - 1,
                    Matrix.tabulate(
                            glm.outputs(),
                            glm.outputs(),
                            (c, d) -> raised[c + 1]
                                    * ((c == d ? 1 : 0) - raised[d + 1] / total)
                                    / (shares[top] * (1 - shares[top]))));
        }
    }

    /** An empty g asks for BIC. */
    FamilyPrior(Glm glm, ModelSpace space, OptionalDouble g, boolean textbook) {
        this(
                glm,
                space,
                textbook || glm.outputs() == 1 ? null : Classes.evened(glm),
                g.isEmpty(),
                g.orElse(VAGUE * glm.count()),
                Dense.filled(space.count(), 1));
    }

    private FamilyPrior(
            Glm glm, ModelSpace space, @Nullable Classes classes, boolean schwarz, double g, double[] variances) {
        this.classes = classes;
        this.glm = glm;
        this.space = space;
        this.schwarz = schwarz;
        this.g = g;
        this.charge = Math.log(glm.count()) / 2;
        this.variances = variances;
        this.own = new OwnVariances(glm.products(), space, variances);
        this.shrunk = new int[glm.intercept() + 1];
        Arrays.fill(shrunk, -1);
        for (int unit : space.units(each -> each.shrunk)) {
            Arrays.stream(space.unit(unit).columns).forEach(column -> shrunk[column] = unit);
        }
    }

    double variance(int unit) {
        return variances[unit];
    }

    FamilyPrior withVariance(int unit, double variance) {
        double[] changed = variances.clone();
        changed[unit] = variance;
        return new FamilyPrior(glm, space, classes, schwarz, g, changed);
    }

    /** Returns whether two columns are in one diagonal block of A, and so of its factor. */
    boolean relates(int column, int other) {
        return shrunk[column] == shrunk[other];
    }

    /** Returns an entry within a block of A, given two weights' columns and slots. */
    double precision(int column, int other, int slot, int otherSlot) {
        if (shrunk[column] >= 0) {
            return own.precision(column, other) * Dense.acrossOutputs(slot, otherSlot, glm.outputs());
        }
        return classes == null
                ? glm.information(slot, otherSlot) / g
                : glm.information(glm.slot(column, classes.commonest), glm.slot(other, classes.commonest))
                        * classes.weights.get(slot % glm.outputs(), otherSlot % glm.outputs())
                        / g;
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
