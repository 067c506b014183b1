package occam.selection.rows;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.fit.ShapeFamily;
import occam.core.fit.noise.RowOrder;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import occam.core.stats.ShapedProducts;
import occam.core.stats.Statistics;

/**
 * AR(1) noise over the rows kept, in their order. One pass for the products D of the differences of neighbours serves
 * every ρ, since (1 − ρ²) uᵀBv = (1 − ρ)² uᵀv + ρ D + ρ (1 − ρ)(u₁v₁ + uₘvₘ).
 */
final class SerialShape implements Design {
    /** With fewer rows than this for each feature, the plain pilot is no guide to ρ. */
    private static final int CROWDED = 4;

    private static final int CROWDED_ROUNDS = 3;

    private final Glance rows;

    /** The first and the last row, less the plain means. */
    private double[] first = {};

    private double[] last = {};

    private SerialShape(Glance rows) {
        this.rows = rows;
    }

    /**
     * Sorting by the target makes any noise look like a random walk, so that order is not trusted. Among many smooth
     * features, or their curves, a search can imitate any series, so there the target's own correlation is a lead too.
     */
    static Optional<NoiseShape.Lead> lead(Glance rows, Pilot pilot, double[] residuals) {
        List<Term> terms = rows.products().layout().terms();
        boolean crowded = (long) CROWDED * terms.size() > rows.products().rows()
                || terms.stream().anyMatch(term -> term.rivals() > 0);
        double gain = Math.max(
                promise(rows, residuals), crowded ? promise(rows, pilot.base().residuals(rows.sample())) : 0);
        return !(gain > 0) || RowOrder.followsTarget(rows.sample())
                ? Optional.empty()
                : Optional.of(new NoiseShape.Lead(
                        gain,
                        (bar, execution) -> Optional.of(new SerialShape(rows).fit(pilot, crowded, execution))
                                .filter(shape -> shape.gain() > bar)));
    }

    private static double promise(Glance rows, double[] residuals) {
        double lagged = 0;
        double squares = 0;
        int pairs = 0;
        for (int i = 1; i < residuals.length; i++) {
            if (rows.follows(i)) {
                lagged += residuals[i] * residuals[i - 1];
                squares += (residuals[i] * residuals[i] + residuals[i - 1] * residuals[i - 1]) / 2;
                pairs++;
            }
        }
        double rho = lagged / squares;
        return NoiseShape.promised(rows, -pairs * Math.log1p(-rho * rho) / 2 - NoiseShape.charge(rows));
    }

    /** The plain pilot may hold spurious trends, so ρ comes from one that was found under the shape. */
    private NoiseShape fit(Pilot plain, boolean crowded, Execution execution) {
        CrossProducts steps = CrossProducts.of(this, execution);
        Products shaped = shaped(crowded ? plain.base() : plain, steps);
        double gain = plain.logEvidence(shaped) - plain.logEvidence(rows.products());
        for (int round = 0; round < (crowded ? CROWDED_ROUNDS : 1); round++) {
            Pilot pilot = plain.under(shaped);
            gain = crowded ? pilot.score() - plain.score() : gain;
            shaped = shaped(pilot, steps);
        }
        String sign =
                String.format(Locale.ROOT, "neighbouring rows' errors are correlated, with rho = %.2f", shaped.rho);
        return new NoiseShape(
                "ar1",
                Map.of("rho", shaped.rho),
                sign,
                gain - NoiseShape.charge(rows),
                shaped.gathered(),
                new ShapeFamily(
                        Vector.of(Math.log((1 + shaped.rho) / (1 - shaped.rho)) / 2),
                        List.of(Vector.of(-limit(), 0, 1, 2, limit())),
                        theta -> -2 * Math.log(Math.cosh(theta.get(0))),
                        theta -> new Products(steps, Math.tanh(theta.get(0))).gathered()));
    }

    /** With 1 − ρ a hundredth of 1/m, the rows cannot be told from a random walk. */
    private double limit() {
        return Math.log(200.0 * rows.products().rows()) / 2;
    }

    private Products shaped(Pilot pilot, CrossProducts steps) {
        return new Products(
                steps,
                Math.tanh(NoiseShape.peak(
                        theta -> pilot.logEvidence(new Products(steps, Math.tanh(theta))), -limit(), limit())));
    }

    @Override
    public Layout layout() {
        return rows.products().layout();
    }

    @SuppressWarnings("ArrayRecordComponent")
    private record Steps<R>(R within, double[] first, double[] last) {}

    /** Reads the differences of neighbouring rows, and notes the two ends. A batch's first step is taken apart from it. */
    @Override
    public <R> void scan(Execution execution, Function<Dataset, R> work, Consumer<R> inOrder) {
        rows.design()
                .scan(
                        execution,
                        batch -> new Steps<>(
                                work.apply(differences(batch.size(), batch::column)),
                                centred(batch, 0),
                                centred(batch, batch.size() - 1)),
                        steps -> {
                            if (first.length == 0) {
                                first = steps.first();
                            } else {
                                inOrder.accept(work.apply(
                                        differences(2, j -> new double[] {last[j], steps.first()[j]})));
                            }
                            inOrder.accept(steps.within());
                            last = steps.last();
                        });
    }

    private Dataset differences(int size, IntFunction<double[]> column) {
        Layout layout = layout();
        double[][] steps = new double[layout.width() + 1 + layout.roles().size()][size - 1];
        for (int j = 0; j <= layout.width(); j++) {
            double[] values = column.apply(j);
            for (int i = 1; i < size; i++) {
                steps[j][i - 1] = values[i] - values[i - 1];
            }
        }
        return Dataset.wrap(layout, steps, new long[size - 1]);
    }

    private double[] centred(Dataset batch, int row) {
        double[] values = new double[layout().width() + 1];
        Arrays.setAll(values, j -> batch.column(j)[row] - rows.products().mean(j));
        return values;
    }

    /** The products under one ρ, for noise of unit variance. */
    private final class Products implements CrossProducts {
        private final CrossProducts plain = rows.products();
        private final CrossProducts steps;
        private final double rho;

        /** The factors of uᵀv, of D and of the ends. */
        private final double ofPlain;

        private final double ofSteps;
        private final double ofEnds;

        Products(CrossProducts steps, double rho) {
            this.steps = steps;
            this.rho = rho;
            this.ofPlain = (1 - rho) / (1 + rho);
            this.ofSteps = rho / ((1 - rho) * (1 + rho));
            this.ofEnds = rho / (1 + rho);
        }

        @Override
        public Layout layout() {
            return plain.layout();
        }

        @Override
        public long rows() {
            return plain.rows();
        }

        @Override
        public double totalWeight() {
            return ofPlain * (double) rows() + 2 * ofEnds;
        }

        @Override
        public double logNoiseDeterminant() {
            return (1.0 - (double) rows()) * (Math.log1p(-rho) + Math.log1p(rho));
        }

        @Override
        public double mean(int column) {
            return plain.mean(column) + sum(column) / totalWeight();
        }

        /** A search reads each product many times, so they are worked out once unless the table is wide. */
        CrossProducts gathered() {
            int[] all = IntStream.rangeClosed(0, layout().width()).toArray();
            return plain instanceof Statistics
                    ? new ShapedProducts(
                            layout(), rows(), totalWeight(), logNoiseDeterminant(), all, this::mean, this::centred)
                    : this;
        }

        /** Returns 1ᵀB(x − x̄), about the plain mean. */
        private double sum(int column) {
            return ofEnds * (first[column] + last[column]);
        }

        @Override
        public double centred(int i, int j) {
            return ofPlain * plain.centred(i, j)
                    + ofSteps * steps.uncentred(i, j)
                    + ofEnds * (first[i] * first[j] + last[i] * last[j])
                    - sum(i) * sum(j) / totalWeight();
        }
    }
}
