package occam.selection.glm;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import occam.core.glm.Peak;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Eigenvalues;
import occam.core.linalg.Vector;
import org.apache.commons.math3.analysis.UnivariateFunction;

/** One model of a {@link QuadraticScorer}, factored column by column, so that it grows cheaply. It is for one thread. */
final class QuadraticModel {
    /** A column of which the others leave less than this share is taken to depend on them. */
    private static final double DEPENDENT = 1e-11;

    private final QuadraticScorer scorer;
    private final FamilyPrior prior;
    private final int outputs;
    /** By weight, the intercepts first. The arrays are replaced to grow, and their rows are never changed. */
    private Row[] rows;

    private int size;

    /** A weight's rows of A, of A's factor and of H's, and the sums over the weights up to it. */
    private static final class Row {
        final int column;
        final int slot;
        final double[] precision;
        final double[] ofPrior;
        final double[] ofPosterior;
        double z;
        double height;
        double logRatio;
        double charges;

        Row(int column, int slot, int size) {
            this.column = column;
            this.slot = slot;
            this.precision = new double[size];
            this.ofPrior = new double[size];
            this.ofPosterior = new double[size];
        }
    }

    /** Starts with the intercept alone. */
    QuadraticModel(QuadraticScorer scorer, FamilyPrior prior) {
        this(scorer, prior, new Row[8], 0);
        add(prior.glm.intercept());
    }

    private QuadraticModel(QuadraticScorer scorer, FamilyPrior prior, Row[] rows, int size) {
        this.scorer = scorer;
        this.prior = prior;
        this.outputs = prior.glm.outputs();
        this.rows = rows;
        this.size = size;
    }

    /** Returns a copy with the first weights alone. */
    QuadraticModel first(int count) {
        return new QuadraticModel(scorer, prior, rows.clone(), count);
    }

    /** Returns a copy whose further columns have another prior. */
    QuadraticModel under(FamilyPrior other) {
        return new QuadraticModel(scorer, other, rows.clone(), size);
    }

    int size() {
        return size;
    }

    void truncate(int count) {
        size = count;
    }

    /** Adds those of the columns that are independent, and returns how many. */
    int add(int[] columns) {
        int added = 0;
        for (int column : columns) {
            added += add(column) ? 1 : 0;
        }
        return added;
    }

    private boolean add(int column) {
        int before = size;
        for (int c = 0; c < outputs; c++) {
            if (!addWeight(column, prior.glm.slot(column, c))) {
                size = before;
                return false;
            }
        }
        rows[size - 1].charges += prior.charge(column);
        return true;
    }

    private boolean addWeight(int column, int slot) {
        rows = size < rows.length ? rows : Arrays.copyOf(rows, 2 * size);
        Row row = new Row(column, slot, size + 1);
        rows[size] = row;
        double slope = scorer.slope(slot);
        double priorPivot = 1;
        double pivot = 0;
        for (int j = 0; j <= size; j++) {
            Row other = rows[j];
            boolean related = j >= outputs && prior.relates(column, other.column);
            if (related) {
                row.precision[j] = prior.precision(column, other.column, slot, other.slot);
                priorPivot = row.precision[j] - Vector.dot(row.ofPrior, other.ofPrior, j);
            }
            pivot = scorer.curvatures.get(slot, other.slot)
                    + row.precision[j]
                    - Vector.dot(row.ofPosterior, other.ofPosterior, j);
            if (j < size) {
                row.ofPrior[j] = related ? priorPivot / other.ofPrior[j] : 0;
                row.ofPosterior[j] = pivot / other.ofPosterior[j];
                slope -= row.ofPosterior[j] * other.z;
            }
        }
        if (!(priorPivot > DEPENDENT * row.precision[size])) {
            return false;
        }
        // H is at least A, whatever rounding says where the fit has left the rows almost no weight.
        pivot = Math.max(pivot, size < outputs ? Double.MIN_NORMAL : priorPivot);
        row.ofPrior[size] = Math.sqrt(priorPivot);
        row.ofPosterior[size] = Math.sqrt(pivot);
        row.z = slope / row.ofPosterior[size];
        if (size >= outputs) {
            Row last = rows[size - 1];
            row.height = last.height + row.z * row.z / 2;
            row.logRatio = last.logRatio + Math.log(priorPivot / pivot);
            row.charges = last.charges;
        }
        size++;
        return true;
    }

    /** Returns the approximate log Bayes factor against the intercept alone. */
    double logEvidence() {
        Row last = rows[size - 1];
        return prior.logEvidence(last.height, 0, last.logRatio, size - outputs) - last.charges;
    }

    /** Returns that without a run S of the weights, which are whole columns'. Then |H| gains the factor |(H⁻¹)ₛₛ|, as |A| does its own, and the height loses ½ wₛᵀ((H⁻¹)ₛₛ)⁻¹wₛ. It is empty if rounding leaves those singular. */
    OptionalDouble logEvidenceWithout(int from, int to) {
        double[][] ofPosterior = inverseColumns(from, to, row -> row.ofPosterior);
        Cholesky posterior = gram(ofPosterior).orElse(null);
        Cholesky before = gram(inverseColumns(from, to, row -> row.ofPrior)).orElse(null);
        if (posterior == null || before == null) {
            return OptionalDouble.empty();
        }
        double[] z = Dense.tabulate(size - from, i -> rows[from + i].z);
        double[] weights = Dense.tabulate(to - from, a -> Vector.dot(ofPosterior[a], z, z.length));
        Row last = rows[size - 1];
        double height = last.height - Dense.squares(posterior.solveLower(weights)) / 2;
        double logRatio = last.logRatio + before.logDeterminant() - posterior.logDeterminant();
        double charges = last.charges - rows[to - 1].charges + rows[from - 1].charges;
        return OptionalDouble.of(prior.logEvidence(height, 0, logRatio, size - weights.length - outputs) - charges);
    }

    /** Returns a run of the columns of a factor's inverse, from the run's first row down. */
    private double[][] inverseColumns(int from, int to, Function<Row, double[]> factor) {
        double[][] columns = new double[to - from][size - from];
        double[] own = new double[size - from];
        for (int i = 0; i < own.length; i++) {
            System.arraycopy(factor.apply(rows[from + i]), from, own, 0, i + 1);
            for (int a = 0; a < Math.min(i + 1, columns.length); a++) {
                columns[a][i] = ((a == i ? 1 : 0) - Vector.dot(own, columns[a], i)) / own[i];
            }
        }
        return columns;
    }

    private static Optional<Cholesky> gram(double[][] columns) {
        return Cholesky.of(
                columns.length, (a, b) -> Vector.dot(columns[a], columns[b], columns[a].length), Math.sqrt(DEPENDENT));
    }

    /**
     * Returns the log evidence as a function of log τ, if τ multiplies the prior variance of the last weights, which are one shrunk unit's.
     * With RRᵀ and TTᵀ their blocks of A's and H's factors, they add ½ Σ c²τ/(1 + τλ) − log(1 + τλ), along the eigenvectors of R⁻¹TTᵀR⁻ᵀ − I.
     */
    UnivariateFunction byLogVariance(int from) {
        int count = size - from;
        double[][] whitened = new double[count][];
        for (int i = 0; i < count; i++) {
            Row row = rows[from + i];
            whitened[i] = Arrays.copyOfRange(row.ofPosterior, from, size);
            for (int j = 0; j < i; j++) {
                Dense.addScaled(whitened[i], -row.ofPrior[from + j], whitened[j], j + 1);
            }
            Dense.scale(whitened[i], 1 / row.ofPrior[from + i]);
        }
        double[] z = Dense.tabulate(count, i -> rows[from + i].z);
        Eigenvalues eigen = Eigenvalues.of(
                Dense.tabulate(
                        count,
                        count,
                        (i, j) -> Vector.dot(whitened[i], whitened[j], Math.min(i, j) + 1) - (i == j ? 1 : 0)),
                Dense.tabulate(count, i -> Vector.dot(whitened[i], z, i + 1)));
        return log -> {
            double variance = Math.exp(log);
            double height = rows[from - 1].height;
            double logRatio = rows[from - 1].logRatio;
            for (int i = 0; i < count; i++) {
                double gain = variance * Math.max(0, eigen.values().get(i));
                height += Math.pow(eigen.coordinates().get(i), 2) * variance / (1 + gain) / 2;
                logRatio -= Math.log1p(gain);
            }
            return prior.logEvidence(height, 0, logRatio, size - outputs) - rows[size - 1].charges;
        };
    }

    /** Returns Laplace's log evidence for this model, up to a constant, given its peak. */
    double logEvidence(Peak peak) {
        double logPrior = 0;
        for (int i = outputs; i < size; i++) {
            logPrior += 2 * Math.log(rows[i].ofPrior[i]);
        }
        double height = peak.logLikelihood() - peak.penalty();
        return prior.logEvidence(height, peak.penalty(), logPrior + 2 * (peak.logVolume() - height), size - outputs)
                - rows[size - 1].charges;
    }

    /** Returns how far the approximate log posterior rises above the intercept's. */
    double height() {
        return rows[size - 1].height;
    }

    int[] columns() {
        int[] columns = new int[size / outputs];
        Arrays.setAll(columns, a -> rows[a * outputs].column);
        return columns;
    }

    /** Returns the lower triangle of A. */
    double[][] precision() {
        double[][] precision = new double[size][];
        Arrays.setAll(precision, i -> rows[i].precision);
        return precision;
    }

    /** Returns the approximate peak's weights. */
    double[] weights() {
        double[][] lower = new double[size][];
        double[] z = new double[size];
        for (int i = 0; i < size; i++) {
            lower[i] = rows[i].ofPosterior;
            z[i] = rows[i].z;
        }
        return Cholesky.solveUpper(lower, z);
    }

    /** Returns the approximate H⁻¹. */
    double[][] covariance() {
        return Dense.factor(size, (i, j) -> Vector.dot(rows[i].ofPosterior, rows[j].ofPosterior, j + 1))
                .inverse();
    }
}
