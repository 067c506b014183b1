package occam.core.predict;

import java.util.Collections;
import java.util.List;
import occam.core.InvalidInputException;
import occam.core.linalg.Vector;

/**
 * What a fitted noise structure says about a new row. Variances are multiples of 1/β. A row whose role is absent or
 * unseen gets the noise of a typical row.
 */
public sealed interface NoiseLaw
        permits NoiseLaw.Constant,
                NoiseLaw.Weighted,
                NoiseLaw.Grouped,
                NoiseLaw.LogLinear,
                NoiseLaw.HeavyTailed,
                NoiseLaw.Serial,
                NoiseLaw.Clustered,
                KernelLaw {
    /** Returns the row's noise given that of the rows seen. */
    NoiseForecast forecast(NewRow row);

    /**
     * The same variance for every row.
     *
     * @param variance that variance
     */
    record Constant(double variance) implements NoiseLaw {
        @Override
        public NoiseForecast forecast(NewRow row) {
            return NoiseForecast.fresh(variance);
        }
    }

    /**
     * Precision in proportion to a weight.
     *
     * @param role the weight's role
     * @param meanWeight the weight at which the precision is β
     */
    record Weighted(int role, double meanWeight) implements NoiseLaw {
        @Override
        public NoiseForecast forecast(NewRow row) {
            double weight = row.role(role);
            if (weight < 0) {
                throw new InvalidInputException(
                        "Data row %d has weight %s, but a weight must not be negative. Correct it or leave it empty.",
                        row.position() + 1, weight);
            }
            return NoiseForecast.fresh(weight > 0 ? meanWeight / weight : 1);
        }
    }

    /**
     * One variance for each group.
     *
     * @param role the group's role
     * @param codes the groups' codes, in increasing order
     * @param variances their variances
     * @param typical the variance of any other group
     */
    record Grouped(int role, List<Double> codes, Vector variances, double typical) implements NoiseLaw {
        /** Copies the codes. */
        public Grouped {
            codes = List.copyOf(codes);
        }

        @Override
        public NoiseForecast forecast(NewRow row) {
            int group = Collections.binarySearch(codes, row.role(role));
            return NoiseForecast.fresh(group < 0 ? typical : variances.get(group));
        }
    }

    /**
     * A log variance that is linear in some roles.
     *
     * @param roles those roles
     * @param centre their values where the precision is β
     * @param slopes the change in log variance for a unit of each
     * @param typical the variance of a row that lacks one of them
     */
    record LogLinear(List<Integer> roles, Vector centre, Vector slopes, double typical) implements NoiseLaw {
        /** Keeps the variance of a row far outside the data finite. */
        private static final double LARGEST_LOG = 200;

        /** Copies the roles. */
        public LogLinear {
            roles = List.copyOf(roles);
        }

        @Override
        public NoiseForecast forecast(NewRow row) {
            double log = 0;
            for (int j = 0; j < roles.size(); j++) {
                log += slopes.get(j) * (row.role(roles.get(j)) - centre.get(j));
            }
            return NoiseForecast.fresh(
                    Double.isNaN(log) ? typical : Math.exp(Math.max(-LARGEST_LOG, Math.min(LARGEST_LOG, log))));
        }
    }

    /**
     * Student-t noise.
     *
     * @param degreesOfFreedom ν
     */
    record HeavyTailed(double degreesOfFreedom) implements NoiseLaw {
        @Override
        public NoiseForecast forecast(NewRow row) {
            return new NoiseForecast(1, degreesOfFreedom, 0, column -> 0, 0);
        }
    }

    /**
     * AR(1) noise. New rows continue the series.
     *
     * @param rho the correlation of neighbours
     * @param last the last row seen
     */
    record Serial(double rho, SeenRows last) implements NoiseLaw {
        @Override
        public NoiseForecast forecast(NewRow row) {
            double correlation = Math.pow(rho, row.position() + 1.0);
            return last.carry(0, correlation, 1 - correlation * correlation);
        }
    }

    /**
     * Equal correlation within clusters.
     *
     * @param role the cluster's role
     * @param rho the correlation
     * @param codes the clusters' codes, in increasing order
     * @param sizes how many rows of each were seen
     * @param means the means of those rows
     */
    record Clustered(int role, double rho, List<Double> codes, Vector sizes, SeenRows means) implements NoiseLaw {
        /** Copies the codes. */
        public Clustered {
            codes = List.copyOf(codes);
        }

        @Override
        public NoiseForecast forecast(NewRow row) {
            int cluster = Collections.binarySearch(codes, row.role(role));
            if (cluster < 0) {
                return NoiseForecast.fresh(1);
            }
            double share = sizes.get(cluster) * rho / (1 + (sizes.get(cluster) - 1) * rho);
            return means.carry(cluster, share, 1 - rho * share);
        }
    }
}
