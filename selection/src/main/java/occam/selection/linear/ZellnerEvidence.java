package occam.selection.linear;

import java.io.Serializable;
import occam.core.linalg.Rounding;

/**
 * The evidence under Zellner's A, which depends on a subset only through its rank k and r = 1 − R². It never rises
 * with r, which is what lets a search bound a whole subtree.
 */
public sealed interface ZellnerEvidence extends Serializable
        permits ZellnerEvidence.Fixed, ZellnerEvidence.Optimised, ZellnerEvidence.Schwarz, IntegratedG {

    /** Returns the log Bayes factor against the base model, for r between {@link Rounding#EXACT_FIT} and 1. */
    public double logBayesFactor(int rank, double r);

    /** Returns the posterior mean of s = g / (1 + g), by which the least-squares weights shrink. */
    double shrinkage(int rank, double r);

    /** Returns the posterior mean of s². */
    default double squaredShrinkage(int rank, double r) {
        double s = shrinkage(rank, r);
        return s * s;
    }

    /** Returns the law that the evidence follows wherever r ≥ {@link #powerLawFrom}. */
    PowerLaw powerLaw();

    /** Returns the least r for which {@link #powerLaw} holds. */
    default double powerLawFrom(int rank) {
        return 0;
    }

    /** Holds a computed 1 − R² within the range that rounding cannot be told from. */
    static double clamp(double r) {
        return r < Rounding.EXACT_FIT ? Rounding.EXACT_FIT : r > 1 ? 1 : r;
    }

    /** BF = exp(−k × penalty) (r + (1 − r) × slack)^(−power / 2), with s = 1 − slack. */
    record PowerLaw(double penalty, double slack, long power) implements Serializable {
        public double logBayesFactor(int rank, double r) {
            return -rank * penalty - 0.5 * power * Math.log(base(r));
        }

        public double base(double r) {
            return r + (1 - r) * slack;
        }
    }

    /** One g for every subset: ((d − k)/2) log(1 + g) − (d/2) log(1 + g r), rearranged so that nothing cancels. */
    record Fixed(double g, PowerLaw powerLaw) implements ZellnerEvidence {
        public Fixed(double g, long freedom) {
            this(g, new PowerLaw(0.5 * Math.log1p(g), 1 / (1 + g), freedom));
        }

        @Override
        public double logBayesFactor(int rank, double r) {
            return powerLaw.logBayesFactor(rank, r);
        }

        @Override
        public double shrinkage(int rank, double r) {
            return g / (1 + g);
        }
    }

    /** The evidence peaks at 1 + g = F, the usual F statistic; g is held at or above that of {@code least}. */
    record Optimised(Fixed least) implements ZellnerEvidence {
        @Override
        public double logBayesFactor(int rank, double r) {
            if (atLeast(rank, r)) {
                return least.logBayesFactor(rank, r);
            }
            double d = (double) powerLaw().power();
            return -0.5 * (rank * Math.log(statistic(rank, r)) + d * Math.log(r * d / (d - rank)));
        }

        @Override
        public double shrinkage(int rank, double r) {
            return atLeast(rank, r) ? least.shrinkage(rank, r) : 1 - 1 / statistic(rank, r);
        }

        @Override
        public PowerLaw powerLaw() {
            return least.powerLaw();
        }

        @Override
        public double powerLawFrom(int rank) {
            double spare = (double) powerLaw().power() - rank;
            return rank == 0 ? 0 : spare / (spare + rank * (1 + least.g()));
        }

        private boolean atLeast(int rank, double r) {
            return rank == 0 || (1 - r) * ((double) powerLaw().power() - rank) <= (1 + least.g()) * rank * r;
        }

        private double statistic(int rank, double r) {
            return (1 - r) * ((double) powerLaw().power() - rank) / (rank * r);
        }
    }

    /** BIC: −(m/2) log r − (k/2) log m. */
    record Schwarz(PowerLaw powerLaw) implements ZellnerEvidence {
        public Schwarz(long rows) {
            this(new PowerLaw(0.5 * Math.log((double) rows), 0, rows));
        }

        @Override
        public double logBayesFactor(int rank, double r) {
            return powerLaw.logBayesFactor(rank, r);
        }

        @Override
        public double shrinkage(int rank, double r) {
            return 1;
        }
    }
}
