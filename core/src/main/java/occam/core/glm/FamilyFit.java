package occam.core.glm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.family.FamilyPredictor;
import occam.core.family.Link;
import occam.core.family.Response;
import occam.core.fit.FitOptions;
import occam.core.fit.Solution;
import occam.core.fit.WeightPrior;
import occam.core.fit.noise.Settled;
import occam.core.linalg.Basis;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.probability.Distribution;
import occam.core.stats.CrossProducts;

/** One model of a yes/no, class or count target, with its free hyperparameters chosen by Laplace's evidence. It is immutable. */
public final class FamilyFit implements Solution {

    private final FitOptions options;
    private final Glm glm;
    private final Layout layout;
    private final Shrinkage model;
    private final boolean converged;
    private final double[][] covariance;
    private final Link link;
    private final long extra;
    private final List<String> warnings;

    private FamilyFit(FitOptions options, Shrinkage.Found found, long extra, List<String> notes) {
        this.options = options;
        this.model = found.model();
        this.glm = model.glm;
        this.layout = glm.response().coefficients(glm.layout());
        this.converged = found.converged() && model.peak.converged();
        this.covariance = model.peak.covariance();
        this.link = glm.link(model.columns, model.peak.weights(), covariance);
        this.extra = extra;
        List<String> all = new ArrayList<>(notes);
        all.addAll(glm.warnings(model.peak, model.precision));
        if (!converged) {
            all.add("The search for the hyperparameters stopped unconverged. Raise --max-iterations.");
        }
        this.warnings = List.copyOf(all);
    }

    /** Fits these features, and the forced ones. */
    public static FamilyFit of(Glm glm, List<String> features, FitOptions options) {
        Layout layout = glm.layout();
        WeightPrior.Kind kind = options.weightPrior().kind();
        boolean zellner = kind == WeightPrior.Kind.ZELLNER;
        int[] always = layout.columnsOf(options.always());
        int[] others = Arrays.stream(layout.columnsOf(features))
                .filter(j -> Arrays.binarySearch(always, j) < 0)
                .toArray();
        if ((always.length + others.length) * glm.outputs() > Dense.MAX_SIZE) {
            throw new InvalidInputException(
                    "One %s model may have %,d coefficients, not %,d. Use select, or name fewer --features.",
                    glm.response().family(), Dense.MAX_SIZE, (always.length + others.length) * glm.outputs());
        }
        int[] forced = independent(glm, always);
        int[] usable = zellner
                ? independent(
                        glm,
                        IntStream.concat(Arrays.stream(forced), Arrays.stream(others))
                                .toArray())
                : IntStream.concat(
                                Arrays.stream(forced),
                                Arrays.stream(others).filter(j -> independent(glm, new int[] {j}).length == 1))
                        .toArray();
        Set<Integer> used = Arrays.stream(usable).boxed().collect(Collectors.toSet());
        List<String> idle = IntStream.concat(Arrays.stream(always), Arrays.stream(others))
                .filter(j -> !used.contains(j))
                .mapToObj(layout.columns()::get)
                .toList();
        int[] columns = IntStream.concat(IntStream.of(glm.intercept()), Arrays.stream(usable))
                .toArray();
        Settled<Shrinkage.Found> settled = Settled.from(
                search(glm, columns, forced.length, options),
                last -> Tuning.retuned(last.model().glm, last.model().peak, last.model().precision, 1e-3, () -> false)
                        .map(retuned -> search(retuned, columns, forced.length, options)),
                () -> false);
        Shrinkage.Found found = new Shrinkage.Found(
                settled.state().model(), settled.converged() && settled.state().converged());
        long extra =
                kind == WeightPrior.Kind.DIAGONAL && options.fixed().alpha().isEmpty()
                        ? Math.max(0, usable.length - forced.length - 1)
                        : 0;
        return new FamilyFit(
                options,
                found,
                extra,
                idle.isEmpty()
                        ? List.of()
                        : List.of("Constant or repeating other features, so given a coefficient of 0: "
                                + Words.quoted(idle) + "."));
    }

    private static int[] independent(Glm glm, int[] columns) {
        CrossProducts products = glm.products();
        return new Basis(
                        columns.length,
                        (i, j) -> products.centred(columns[i], columns[j]),
                        i -> Rounding.DEPENDENT_AFTER_UPDATES * products.centred(columns[i], columns[i])
                                + Math.pow(Rounding.CONSTANT * products.mean(columns[i]), 2) * products.totalWeight())
                .pick(columns);
    }

    private static Shrinkage.Found search(Glm glm, int[] columns, int forced, FitOptions options) {
        WeightPrior.Kind kind = options.weightPrior().kind();
        boolean zellner = kind == WeightPrior.Kind.ZELLNER;
        OptionalDouble fixed = options.fixed().alpha().isEmpty()
                ? options.g(glm.layout(), Math.round(glm.count()))
                : OptionalDouble.of(Shrinkage.information(glm)
                        / Words.number(
                                "Under a family, --alpha",
                                options.fixed().alpha().toString()));
        double[] gs = Dense.filled(columns.length, fixed.orElse(1));
        Shrinkage start = new Shrinkage(glm, columns, forced, zellner, gs, glm.base(), Newton.EXACT);
        if (fixed.isPresent() || columns.length == 1 + (zellner ? 0 : forced)) {
            return new Shrinkage.Found(start, true);
        }
        return kind == WeightPrior.Kind.DIAGONAL
                ? start.bestGs(options.minG(), options.maxIterations(), options.tolerance())
                : start.bestG(options.minG(), options.maxIterations());
    }

    /** Returns the target's family and labels. */
    public Response response() {
        return glm.response();
    }

    @Override
    public FitOptions options() {
        return options;
    }

    /** A multinomial has a column for each class after the first, as in {@code age[high]}. */
    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public CrossProducts products() {
        return glm.products();
    }

    @Override
    public long rows() {
        return glm.products().rows();
    }

    @Override
    public List<Integer> columns() {
        return IntStream.range(glm.outputs(), covariance.length)
                .map(i -> glm.slot(model.columns, i))
                .sorted()
                .boxed()
                .toList();
    }

    @Override
    public double logEvidence() {
        return model.logEvidence;
    }

    /** Each extra α costs 1 nat. */
    @Override
    public double score() {
        return logEvidence() - (double) extra;
    }

    /** Returns how many α's the evidence chose beyond the first. */
    public long extraParameters() {
        return extra;
    }

    /** Returns the log likelihood at the most probable weights. */
    public double logLikelihood() {
        return model.peak.logLikelihood() + glm.constant();
    }

    /** Returns γ, the number of weights that the data determine. */
    public double effectiveParameters() {
        double trace = 0;
        for (int i = 0; i < covariance.length; i++) {
            trace += 2 * Vector.dot(model.precision[i], covariance[i], i) + model.precision[i][i] * covariance[i][i];
        }
        return covariance.length - glm.outputs() - trace;
    }

    /** Returns Zellner's g, under that prior. */
    public OptionalDouble g() {
        return options.weightPrior().kind() == WeightPrior.Kind.ZELLNER && model.columns.length > 1
                ? OptionalDouble.of(model.gs[1])
                : OptionalDouble.empty();
    }

    /** Returns α on scaled features, for each encoded column that has one and is not switched off. */
    public Map<String, Double> weightPrecisions() {
        Map<String, Double> alphas = new LinkedHashMap<>();
        IntStream.range(0, model.columns.length)
                .filter(model::isScaled)
                .forEach(a -> alphas.put(glm.layout().columns().get(model.columns[a]), model.alpha(a)));
        return Collections.unmodifiableMap(alphas);
    }

    /** Returns φ in a count's variance μ + φμ², and otherwise 0. */
    public double dispersion() {
        return glm.dispersion();
    }

    /** Returns, for ordered labels, the log odds of not passing each but the last where every column is 0. */
    public List<Double> cuts() {
        return link.cuts().stream().map(cut -> cut - intercepts().get(0).mean()).toList();
    }

    /** Returns the sds on the log scale of any effects that the rows share, and a series' {@code rho}, by name. */
    public Map<String, Double> noiseParameters() {
        return Collections.unmodifiableMap(glm.parameters());
    }

    /** Returns the posterior of a log odds ratio or a log rate ratio. */
    @Override
    public Distribution coefficient(int column) {
        return link.output(column % glm.outputs()).coefficient(column / glm.outputs());
    }

    @Override
    public List<Distribution> intercepts() {
        return IntStream.range(0, glm.outputs())
                .mapToObj(c -> link.output(c).intercept())
                .toList();
    }

    @Override
    public FamilyPredictor predictor() {
        return FamilyPredictor.of(glm.response(), link);
    }

    @Override
    public boolean converged() {
        return converged;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }
}
