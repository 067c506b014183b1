package occam.core.fit;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.fit.noise.KnownNoise;
import occam.core.fit.noise.NoiseForm;
import occam.core.fit.prior.Assembly;
import occam.core.fit.prior.Covariance;
import occam.core.fit.prior.Frame;
import occam.core.fit.prior.Optimum;
import occam.core.fit.prior.Reduced;
import occam.core.fit.prior.Ridge;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.stats.CrossProducts;

/**
 * One regression y ~ N(Xw, B⁻¹), w ~ N(w₀, A⁻¹), with its free hyperparameters at the maximum of the evidence. Weights
 * are in the user's units and columns are numbered as in the layout. It is immutable and safe to share.
 */
public final class Fit implements Solution {
    private final FitOptions options;
    private final Optimiser.Solution estimate;
    private final Reduced data;
    private final Ridge.Posterior posterior;
    private final Assembly assembly;
    private final LinearPredictor weights;
    private final FittedPrior prior;
    private final FittedNoise noise;
    private final Predictor predictor;

    private Fit(NoiseForm form, Layout layout, Frame frame, FitOptions options, Execution execution) {
        this.options = options;
        estimate = estimate(form, form.start(), layout, frame, options, execution);
        Optimum optimum = estimate.optimum();
        data = estimate.trial().data();
        posterior = optimum.posterior();
        assembly = new Assembly(data, posterior.mean(), posterior.covariance(), optimum.beta());
        weights = assembly.predictor();
        prior = new FittedPrior(options, optimum);
        boolean identified = estimate.beta() == Optimiser.Determined.WELL && !Optimiser.isExact(optimum);
        noise = new FittedNoise(layout, form, estimate, identified);
        predictor = noise.predictor(Vector.of(1), List.of(weights));
    }

    private static Optimiser.Solution estimate(
            NoiseForm form, double[] theta, Layout layout, Frame frame, FitOptions options, Execution execution) {
        return new Optimiser(layout, theta, options, execution)
                .maximise(form, new Reduced(frame, form.products(theta, frame.columns(), execution)));
    }

    /** Fits every feature of a design. Scalar and weighted noise read it once; the other forms hold it in memory. */
    public static Fit of(Design design, FitOptions options, Execution execution) {
        return of(design, design.layout().featureColumns(), options, execution);
    }

    /** Fits the named features of a design, and those that the options force in. */
    public static Fit of(Design design, List<String> features, FitOptions options, Execution execution) {
        return of(design, design.layout().columnsOf(features), options, execution);
    }

    /** Fits every feature from cross-products alone, which is enough for scalar noise and known weights. */
    public static Fit of(CrossProducts products, FitOptions options) {
        return of(products, products.layout().featureColumns(), options);
    }

    /** Fits the named features, and those that the options force in, from cross-products alone. */
    public static Fit of(CrossProducts products, List<String> features, FitOptions options) {
        return of(products, products.layout().columnsOf(features), options);
    }

    private static Fit of(CrossProducts products, int[] columns, FitOptions options) {
        options.noise().requireStreams();
        return known(products, columns, options, Execution.SERIAL);
    }

    private static Fit of(Design design, int[] columns, FitOptions options, Execution execution) {
        options.fixed().requireApplicable(options.weightPrior(), options.noise());
        if (options.noise().streams()) {
            return known(options.noise().products(design, execution), columns, options, execution);
        }
        Dataset rows = options.noise().load(design, execution);
        int[] used = IntStream.concat(
                        Arrays.stream(columns), Arrays.stream(rows.layout().columnsOf(options.always())))
                .distinct()
                .toArray();
        if (!options.intercept() && !options.noise().absorbed().isEmpty()) {
            throw new InvalidInputException(
                    "--absorb gives every level an intercept, so --no-intercept cannot apply. Leave it out.");
        }
        CrossProducts unshaped = options.noise().unshaped(rows, used, execution);
        Frame frame = Frames.of(unshaped, columns, options);
        int weights = frame.features().size() + frame.flatRank() + (int) unshaped.absorbedRank();
        NoiseForm form =
                options.noise().over(rows).form(options.fixed().others().named(), frame, weights, true);
        return new Fit(form, rows.layout(), frame, options, execution);
    }

    /**
     * Fits the shape of the noise to what some model leaves of the target, which costs a pass over one column for each step. The result is over the rows as they are, and its bounds allow for a model that could fit any of them.
     *
     * @param near an earlier result for these rows and options, if there is one to start from
     * @param fewer one under some of the forms, whose estimates are held
     */
    public static FittedNoise noiseOf(
            Dataset rows,
            double[] residuals,
            FitOptions options,
            Optional<FittedNoise> near,
            Optional<FittedNoise> fewer,
            Execution execution) {
        Dataset left = rows.withTarget(residuals);
        Frame frame = Frames.of(
                options.noise().unshaped(left, rows.layout().columnsOf(options.always()), execution),
                new int[0],
                options);
        BiFunction<Dataset, Map<String, Double>, NoiseForm> form =
                (data, held) -> options.noise().over(data).form(held, frame, rows.size(), false);
        NoiseForm own = near.map(earlier -> earlier.form).orElseGet(() -> form.apply(rows, Map.of()));
        NoiseForm tried = form.apply(
                left, fewer.map(earlier -> earlier.form.asFixed(earlier.theta)).orElse(Map.of()));
        double[] theta = near.map(earlier -> earlier.theta).orElseGet(tried::start);
        return new FittedNoise(
                rows.layout(), own, estimate(tried, theta, rows.layout(), frame, options, execution), true);
    }

    private static Fit known(CrossProducts given, int[] columns, FitOptions options, Execution execution) {
        CrossProducts products = options.noise().counting(given);
        Frame frame = Frames.of(products, columns, options);
        return new Fit(
                KnownNoise.of(products, options.noise().columns()), products.layout(), frame, options, execution);
    }

    /** Returns the hypothesis. */
    @Override
    public FitOptions options() {
        return options;
    }

    /** Returns the names of the columns. */
    @Override
    public Layout layout() {
        return data.products().layout();
    }

    /** Returns m, the number of rows that count. */
    @Override
    public long rows() {
        return data.products().rows();
    }

    /** Returns the model's feature columns, those that the evidence switched off included, in increasing order. */
    @Override
    public List<Integer> columns() {
        return Arrays.stream(data.frame().columns()).boxed().toList();
    }

    /** Returns the cross-products that were fitted, under the shape of the noise. Only {@link #columns} need be there. */
    @Override
    public CrossProducts products() {
        return data.products();
    }

    /** Returns the rows less the intercept, forced columns and absorbed effects: the dimension of the space that the evidence is a density on. */
    public long freedom() {
        return (long) data.freedom();
    }

    /** Returns log p(y | A, B), or for robust noise its variational lower bound. */
    @Override
    public double logEvidence() {
        return estimate.optimum().logEvidence() + estimate.trial().correction();
    }

    /** Returns the log likelihood at w_MP: the evidence's reward for fit. */
    public double logLikelihood() {
        double logDeterminant =
                data.products().logNoiseDeterminant() + rows() * Math.log(noise.precision() / (2 * Math.PI));
        return logDeterminant / 2 - dataEnergy() + estimate.trial().correction();
    }

    /** Returns the rest of the log evidence: its price for the prior volume that the data ruled out. */
    public double logOccamFactor() {
        return logEvidence() - logLikelihood();
    }

    /**
     * Returns the log evidence less ½ log m for each extra hyperparameter of B and 1 nat for each extra one of A.
     * Maximised evidence always favours the richer form, so hypotheses are ranked by this.
     */
    @Override
    public double score() {
        return logEvidence() - noise.freeParameters() * Math.log((double) rows()) / 2 - prior.extraParameters();
    }

    /** Returns E_w = ½ (w − w₀)ᵀA(w − w₀) at w_MP. */
    public double weightEnergy() {
        return posterior.energy();
    }

    /** Returns E_D = ½ (y − Xw)ᵀB(y − Xw) at w_MP. */
    public double dataEnergy() {
        return Math.max(0, noise.precision() * estimate.optimum().misfit() / 2 - weightEnergy());
    }

    /** Returns γ = k − tr(AH⁻¹), the number of weights that the data determine. The intercept is not counted. */
    public double effectiveParameters() {
        return posterior.effectiveParameters()
                + data.frame().forced().size()
                + (double) data.products().absorbedRank();
    }

    /** Returns A. */
    public FittedPrior prior() {
        return prior;
    }

    /** Returns B. */
    public FittedNoise noise() {
        return noise;
    }

    /** Returns the posterior of the weights. Its own forecasts ignore the shape of the noise. */
    public LinearPredictor weights() {
        return weights;
    }

    /** Returns the posterior of a column's weight. */
    @Override
    public Distribution coefficient(int column) {
        return weights.coefficient(column);
    }

    /** Returns the posterior of the named column's weight. */
    public Distribution coefficient(String column) {
        return coefficient(layout().column(column));
    }

    /** Returns the posterior of the intercept, which is 0 if there is none. */
    public Distribution intercept() {
        return weights.intercept();
    }

    /** Returns an entry of the posterior covariance H⁻¹. */
    public double covariance(int first, int second) {
        int i = assembly.position(first);
        int j = assembly.position(second);
        return i <= 0 || j <= 0 ? 0 : assembly.covariance().get(i, j);
    }

    /** Returns H⁻¹ in full, with a row for every column. */
    public Matrix covariance() {
        return assembly.covariance()
                .byColumn(layout().width(), column -> assembly.position(column) > 0 ? assembly.position(column) : -1);
    }

    /** Returns w_MP, with an entry for every column. */
    public Vector mostProbable() {
        return byColumn(assembly);
    }

    /** Returns w_ML under the fitted B, with an entry for every column, unless many weights fit equally well. */
    public Optional<Vector> maximumLikelihood() {
        if (data.size() > Math.min(data.freedom(), GivenMatrix.MAX_SIZE)) {
            return Optional.empty();
        }
        Covariance none = Covariance.of(data.size(), 0, new double[0][], new double[0][]);
        return Cholesky.of(data.size(), data::get, Rounding.DEPENDENT)
                .map(factor -> Vector.of(factor.solve(data.withTarget())))
                .map(scaled -> byColumn(new Assembly(data, scaled, none, noise.precision())));
    }

    /** Returns the predictive distribution of new rows. Under correlated noise it draws on the rows seen. */
    @Override
    public Predictor predictor() {
        return predictor;
    }

    /** Returns Xw_MP for each of the rows, without any absorbed effects, which {@link #predictor} adds. */
    public Vector fitted(Dataset rows) {
        double[] fitted = Dense.filled(rows.size(), assembly.mean()[0]);
        for (int column : assembly.columns()) {
            double weight = assembly.mean()[assembly.position(column)];
            double centre = assembly.centre(column);
            double[] values = rows.column(column);
            Arrays.setAll(fitted, i -> fitted[i] + weight * (values[i] - centre));
        }
        return Vector.of(fitted);
    }

    /** Returns y − Xw_MP for each of the rows. */
    public Vector residuals(Dataset rows) {
        Vector fitted = fitted(rows);
        return Vector.tabulate(rows.size(), i -> rows.target()[i] - fitted.get(i));
    }

    /** Returns the evidence and the weights around the fit. */
    public EvidenceSurface surface() {
        return new EvidenceSurface(estimate.trial());
    }

    /** Returns the objective after each step of the search: the log evidence, less the penalty of a learned A. */
    public List<Double> trace() {
        return List.copyOf(estimate.trace());
    }

    /** Returns whether every search reached its maximum within its steps. */
    @Override
    public boolean converged() {
        return estimate.converged();
    }

    /** Returns what the user should know before trusting the fit. */
    @Override
    public List<String> warnings() {
        return FitWarnings.of(estimate, options, noise);
    }

    private Vector byColumn(Assembly model) {
        return Vector.tabulate(
                layout().width(), column -> model.position(column) > 0 ? model.mean()[model.position(column)] : 0);
    }

    @Override
    public List<Distribution> intercepts() {
        return List.of(intercept());
    }
}
