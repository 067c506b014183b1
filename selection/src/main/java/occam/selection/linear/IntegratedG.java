package occam.selection.linear;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Zellner's evidence with g integrated out. One integral costs microseconds, so each rank's curve is cut into short
 * pieces in x = log(1 + (d/k)(1 − r)/r), and a piece is replaced by its Chebyshev series when first needed.
 */
public final class IntegratedG implements ZellnerEvidence {
    private static final long serialVersionUID = 1L;

    private static final int PIECES_PER_UNIT = 8;
    private static final int NODES = 11;

    /** The integrand is followed until it is this many nats below its peak. */
    private static final double TAIL = 40;

    private final long freedom;

    /** Half the rows for Zellner–Siow, or zero for hyper-g. */
    private final double gammaScale;

    private final Map<Integer, double[][]> pieces = new ConcurrentHashMap<>();

    private IntegratedG(long freedom, double gammaScale) {
        this.freedom = freedom;
        this.gammaScale = gammaScale;
    }

    /** p(g) = ½ (1 + g)^(−3/2). */
    public static IntegratedG hyperG(long freedom) {
        return new IntegratedG(freedom, 0);
    }

    /** g ~ InvGamma(½, m/2). */
    public static IntegratedG zellnerSiow(long freedom, long rows) {
        return new IntegratedG(freedom, rows / 2.0);
    }

    @Override
    public double logBayesFactor(int rank, double r) {
        return rank == 0 ? 0 : interpolate(rank, r, 0) - 0.5 * freedom * Math.log(r);
    }

    @Override
    public double shrinkage(int rank, double r) {
        return rank == 0 ? 1 : 1 - Math.exp(interpolate(rank, r, 1));
    }

    @Override
    public double squaredShrinkage(int rank, double r) {
        return rank == 0 ? 1 : 2 * shrinkage(rank, r) - 1 + Math.exp(interpolate(rank, r, 2));
    }

    @Override
    public PowerLaw powerLaw() {
        return new PowerLaw(0, 1, freedom);
    }

    @Override
    public double powerLawFrom(int rank) {
        return Double.POSITIVE_INFINITY;
    }

    /**
     * Returns log BF + (d/2) log r, log E[1 − s] and log E[(1 − s)²]. The trapezoid rule in t = log g converges
     * geometrically, and the peak is no narrower than √(2/k).
     *
     * @param odds (1 − r) / r
     */
    double[] integrate(int rank, double odds) {
        double step = Math.min(0.25, 0.6 / Math.sqrt(rank / 2.0 + 2));
        double peakAt = Math.log(1 + (odds * (double) freedom + 2 * gammaScale) / (rank + 1));
        for (double stride : new double[] {-step, step}) {
            while (logIntegrand(rank, odds, peakAt + stride) > logIntegrand(rank, odds, peakAt)) {
                peakAt += stride;
            }
        }
        double peak = logIntegrand(rank, odds, peakAt);
        double[] sums = new double[3];
        for (int direction = -1; direction <= 1; direction += 2) {
            double drop = 0;
            for (int i = Math.max(direction, 0); drop > -TAIL; i++) {
                double t = peakAt + direction * i * step;
                drop = logIntegrand(rank, odds, t) - peak;
                double height = Math.exp(drop);
                double slack = 1 / (1 + Math.exp(t));
                sums[0] += height;
                sums[1] += height * slack;
                sums[2] += height * slack * slack;
            }
        }
        return new double[] {peak + Math.log(step * sums[0]), Math.log(sums[1] / sums[0]), Math.log(sums[2] / sums[0])};
    }

    private double logIntegrand(int rank, double odds, double t) {
        double g = Math.exp(t);
        double logPrior = gammaScale == 0
                ? t - Math.log(2) - 1.5 * Math.log1p(g)
                : 0.5 * (Math.log(gammaScale / Math.PI) - t) - gammaScale / g;
        return logPrior - 0.5 * (rank * Math.log1p(g) + freedom * Math.log1p(odds / (1 + g)));
    }

    private double interpolate(int rank, double r, int curve) {
        double x = PIECES_PER_UNIT * Math.log(1 + (1 - r) * (double) freedom / (r * rank));
        int piece = (int) x;
        Integer key = 1024 * rank + piece;
        double[][] series = pieces.get(key);
        if (series == null) {
            series = series(rank, piece);
            pieces.put(key, series);
        }
        double[] coefficients = series[curve];
        double u = 2 * (x - piece) - 1;
        double last = 0;
        double beforeLast = 0;
        for (int j = NODES - 1; j > 0; j--) {
            double next = coefficients[j] + 2 * u * last - beforeLast;
            beforeLast = last;
            last = next;
        }
        return coefficients[0] / 2 + u * last - beforeLast;
    }

    private double[][] series(int rank, int piece) {
        double[][] series = new double[3][NODES];
        for (int node = 0; node < NODES; node++) {
            double angle = Math.PI * (node + 0.5) / NODES;
            double x = (piece + (1 + Math.cos(angle)) / 2) / PIECES_PER_UNIT;
            double[] values = integrate(rank, Math.expm1(x) * rank / (double) freedom);
            for (int j = 0; j < NODES; j++) {
                for (int curve = 0; curve < 3; curve++) {
                    series[curve][j] += 2 * values[curve] * Math.cos(j * angle) / NODES;
                }
            }
        }
        return series;
    }
}
