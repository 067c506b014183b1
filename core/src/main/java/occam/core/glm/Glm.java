package occam.core.glm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import occam.core.Decision;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.LevelEffects;
import occam.core.family.Family;
import occam.core.family.Link;
import occam.core.family.Response;
import occam.core.linalg.Cholesky;
import occam.core.linalg.Dense;
import occam.core.linalg.Matrix;
import occam.core.linalg.Remembered;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPosterior;
import occam.core.predict.Predictor;
import occam.core.stats.CrossProducts;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a yes/no, class or count target, with what all its models share: the fit of the intercept and offset alone,
 * and the information X̃ᵀW₀X̃ there. A coefficient's slot is column × outputs + output, and the intercept's column is the last.
 */
public final class Glm {
    /** An offset is a logarithm, so one beyond this is a mistake. */
    public static final double MOST_OFFSET = 50;

    final Observations rows;
    private final Response response;
    final Likelihood likelihood;
    private final int outputs;
    private final int intercept;
    private final double dispersion;
    private final double count;
    private final double constant;
    private final double[] reach;
    private final Peak base;
    private final Derivatives atBase;
    private final Remembered baseCurvatures;
    /** By slot: its coordinates along the intercepts, under W₀. */
    private final double[][] loadings;

    /** Takes a count's dispersion to be 0. */
    public Glm(Observations rows, Response response) {
        this(rows, response, 0);
    }

    Glm(Observations rows, Response response, double dispersion) {
        this.rows = response.family() == Family.ORDINAL && !(rows instanceof DependentRows || rows instanceof CutRows)
                ? new CutRows(rows)
                : rows;
        this.dispersion = dispersion;
        this.response = response;
        this.outputs = response.outputs();

        this.intercept = layout().width();
        if (products().rows() == 0) {
            throw new InvalidInputException("Every row has weight 0. Give some a positive weight.");
        }
        this.reach = new double[intercept + 1];
        Arrays.setAll(
                reach,
                j -> j == intercept || products().isFlag(j)
                        ? 1
                        : Math.sqrt(products().centred(j, j) / products().totalWeight()));
        double[] totals = totals(rows, Math.max(2, response.labels().size()), response.family());
        double[] start = start(totals);
        this.likelihood = switch (response.family()) {
            case ORDINAL ->
                CumulativeLogit.of(Arrays.copyOfRange(totals, 3, totals.length)).withDispersion(dispersion);
            case SUCCESSES, BETA_BINOMIAL -> new BetaBinomial(dispersion, false);
            case BINOMIAL, MULTINOMIAL -> outputs == 1 ? new Logistic() : new Softmax(outputs);
            default -> new NegativeBinomial(dispersion, false);
        };
        this.count = totals[0];
        this.constant = constant(rows, likelihood);
        Point first = new Point(likelihood, new int[] {intercept}, start);
        this.base = Newton.climb(
                this.rows,
                first,
                new double[outputs][outputs],
                first,
                -Double.MAX_VALUE,
                Dense.ones(outputs),
                (near, left) -> 0);
        this.atBase =
                this.rows.expand(base.point().under(base.point().likelihood.expected()));
        this.baseCurvatures = new Remembered(slot(intercept + 1, 0), atBase.curvature());
        Cholesky intercepts =
                Dense.factor(outputs, (c, d) -> atBase.curvature().get(slot(intercept, c), slot(intercept, d)));
        this.loadings = new double[slot(intercept, 0)][];
        Arrays.setAll(
                loadings,
                slot -> intercepts.solveLower(Dense.tabulate(
                        outputs, c -> atBase.curvature().get(slot, slot(intercept, c)))));
    }

    /** Sums the weights, the offsets, those that are too large, and then each class's weight, the failures and successes, or the exposures and counts. */
    private static double[] totals(Observations rows, int kinds, Family family) {
        return rows.total(
                block -> {
                    double[] sums = new double[3 + kinds];
                    for (int i = 0; i < block.target.length; i++) {
                        double weight = block.weight(i);
                        double offset = block.offset == null ? 0 : block.offset[i];
                        sums[0] += weight;
                        sums[1] += weight * offset;
                        sums[2] += Math.abs(offset) > MOST_OFFSET ? 1 : 0;
                        if (family.hasClasses()) {
                            sums[3 + (int) block.target[i]] += weight;
                        } else {
                            sums[3] += weight
                                    * (family.hasTrials() ? block.trials(i) - block.target[i] : Math.exp(offset));
                            sums[4] += weight * block.target[i];
                        }
                    }
                    return sums;
                },
                10);
    }

    private double[] start(double[] totals) {
        if (totals[2] > 0) {
            throw new InvalidInputException(
                    "--offset is added to the log rate or the log odds, but \"%s\" goes beyond ±%.0f. Give the logarithm of the exposure.",
                    layout().roles().get(response.offset().get(0)).column(), MOST_OFFSET);
        }
        boolean classes = response.family().hasClasses();
        for (int kind = 3; kind < totals.length; kind++) {
            if (totals[kind] == 0) {
                throw classes
                        ? new InvalidInputException(
                                "No row that is used has \"%s\" as its \"%s\". Remove those rows, or keep them with --missing impute or a positive weight.",
                                response.labels().get(kind - 3), layout().target())
                        : new InvalidInputException(
                                "The target \"%s\" is always %s, so there is nothing to explain. Choose another --target.",
                                layout().target(), kind == 3 ? "all of its trials" : "0");
            }
        }
        return Dense.tabulate(
                outputs,
                c -> Math.log((outputs == 1
                                        ? Arrays.stream(totals, 4, totals.length)
                                                .sum()
                                        : totals[4 + c])
                                / totals[3])
                        - (response.family().hasOdds() ? totals[1] / totals[0] : 0));
    }

    double constant(Observations over, Likelihood of) {
        return response.family().hasClasses() ? 0 : over.total(block -> new double[] {of.constant(block)}, 10)[0];
    }

    public Response response() {
        return response;
    }

    public CrossProducts products() {
        return rows.products();
    }

    public Layout layout() {
        return rows.products().layout();
    }

    public int outputs() {
        return outputs;
    }

    /** Returns the intercept's column. */
    public int intercept() {
        return intercept;
    }

    public int slot(int column, int output) {
        return column * outputs + output;
    }

    /** Returns the slot of a model's i-th weight. */
    public int slot(int[] columns, int i) {
        return slot(columns[i / outputs], i % outputs);
    }

    /** Returns m, the number of rows that the weights add up to. */
    public double count() {
        return count;
    }

    /** Returns the terms of the log likelihood that are free of the weights. */
    public double constant() {
        return constant;
    }

    /** Returns the fit of the intercept and the offset alone. */
    public Peak base() {
        return base;
    }

    /** Returns the {@link Link#dispersion}. */
    public double dispersion() {
        return response.family().hasDispersion() ? dispersion : 0;
    }

    /** Returns an entry of X̃ᵀW₀X̃, where X̃ is centred under W₀, for two features' slots. */
    public double information(int first, int second) {
        return baseCurvatures.get(first, second) - Vector.dot(loadings[first], loadings[second], outputs);
    }

    /** Returns whether each entry of the {@link #information} or of an expansion is a pass over the rows. */
    public boolean isLazy() {
        return atBase.origin() != Derivatives.Origin.HELD;
    }

    /** Has a slot's {@link #information} remembered. */
    public void hold(int slot) {
        baseCurvatures.hold(slot);
    }

    /** Returns the log likelihood's derivatives at a peak, by slot. */
    public Derivatives expand(Peak peak) {
        return peak.equals(base)
                ? atBase
                : rows.expand(
                        rows instanceof CutRows ? peak.point() : peak.point().under(likelihood));
    }

    /** Returns the weights of a model that are a peak's where it has the column, and otherwise 0. */
    public double[] carried(Peak from, int[] columns) {
        double[] bySlot = new double[slot(intercept + 1, 0)];
        for (int i = 0; i < from.weights().length; i++) {
            bySlot[slot(from.columns(), i)] = from.weights()[i];
        }
        return Dense.tabulate(columns.length * outputs, i -> bySlot[slot(columns, i)]);
    }

    /**
     * Fits a model.
     *
     * @param columns the intercept's, and then the features'
     * @param precision the lower triangle of A, whose rows for the intercept are zero
     */
    public Peak climb(int[] columns, double[][] precision, double[] start, Newton.Accuracy accuracy) {
        return climb(rows, new Point(likelihood, columns, start), precision, base.logLikelihood(), accuracy);
    }

    Peak climb(Observations over, Point start, double[][] precision, double least, Newton.Accuracy accuracy) {
        double[] reaches = Dense.tabulate(precision.length, i -> reach[start.columns[i / outputs]]);
        Point fallback =
                start.at(Arrays.copyOf(base.weights(), precision.length)).withEffects(base.point().effects);
        return Newton.climb(over, start, precision, fallback, least, reaches, accuracy);
    }

    /** Returns the spread that {@link Tuning} moves. That of ordered classes under shared effects stretches their cuts. */
    double spread() {
        return dispersion;
    }

    /** Returns whether the rows share effects. */
    public boolean isDependent() {
        return rows instanceof DependentRows;
    }

    /** Returns those of their levels, beside a model. */
    public List<LevelEffects> effects(Peak peak) {
        return rows instanceof DependentRows dependent ? dependent.found(peak.point()) : List.of();
    }

    /** Returns what they add to each row beside a model, if there is one linear predictor. */
    public Optional<double[]> shared(Peak peak) {
        return outputs == 1 && rows instanceof DependentRows dependent
                ? Optional.of(dependent.shared(peak.point()))
                : Optional.empty();
    }

    /** Returns whether there is anything for {@link Tuning} to estimate. */
    public boolean hasHyperparameters() {
        return isDependent() || response.family().hasDispersion();
    }

    /** Returns the hyperparameters of those effects, by name. */
    public Map<String, Double> parameters() {
        return rows.parameters();
    }

    /** Returns what a model says of rows that it need not have seen, without any shared effects. */
    public RowFit fitOf(Peak peak, Dataset batch, double @Nullable [] weights) {
        return new RowFit(RowBlock.of(batch, products(), response, weights), peak.point());
    }

    /** Returns the deviance of the model without features. */
    public double deviance() {
        return 2 * (saturated() - base.logLikelihood());
    }

    /** Returns the log likelihood of a perfect fit, without the {@link #constant}. */
    private double saturated() {
        Likelihood of = likelihood;
        boolean odds = response.family().hasOdds();
        return response.family().hasClasses()
                ? 0
                : rows.total(
                                block -> {
                                    double[] y = block.target;
                                    double[][] eta = {
                                        Dense.tabulate(
                                                y.length,
                                                i -> y[i] == 0
                                                        ? -2 * MOST_OFFSET
                                                        : Math.log(odds ? y[i] / (block.trials(i) - y[i]) : y[i]))
                                    };
                                    return new double[] {of.weigh(block, eta, new double[1][y.length])};
                                },
                                50)[0];
    }

    /**
     * Returns the cross-products of the {@link Working} regression for one link.
     *
     * @param links the weights by column of the one link or, for several classes, of each class's, the first's included
     */
    public CrossProducts working(double[][] links, int link) {
        return rows.products(new Working(layout(), point(links), links[link], outputs == 1 ? 0 : link - 1));
    }

    /** Returns the log likelihood of links as {@link #working} takes them, without the {@link #constant}. */
    public double logLikelihood(double[][] links) {
        return point(links).derivatives(rows, new int[0]).value();
    }

    private Point point(double[][] links) {
        double[] weights = Dense.tabulate(
                slot(intercept + 1, 0),
                slot -> outputs == 1
                        ? links[0][slot]
                        : links[1 + slot % outputs][slot / outputs] - links[0][slot / outputs]);
        return rows.settled(new Point(
                likelihood.expected(), IntStream.rangeClosed(0, intercept).toArray(), weights));
    }

    /** Returns the {@link Link#cuts} that go with links as {@link #working} takes them. */
    public List<Double> cuts(double[][] links) {
        return point(links).likelihood.cuts();
    }

    /** Returns about how far a unit of a column's weight moves the rows that it bears on. */
    public double reach(int column) {
        return reach[column];
    }

    /** Returns what is subtracted from a feature column before a weight multiplies it. */
    public double centre(int column) {
        return RowBlock.centre(products(), column);
    }

    /** Returns the normal posterior of a model's weights, in the user's units. */
    public Link link(int[] columns, double[] weights, double[][] covariance) {
        List<Integer> features = Arrays.stream(columns).skip(1).boxed().toList();
        Vector centre = Vector.tabulate(features.size(), a -> centre(features.get(a)));
        return new Link(
                IntStream.range(0, outputs)
                        .<Predictor>mapToObj(c -> new LinearPosterior(
                                features,
                                centre,
                                Vector.tabulate(columns.length, a -> weights[a * outputs + c]),
                                Matrix.tabulate(
                                        columns.length,
                                        columns.length,
                                        (a, b) -> covariance[a * outputs + c][b * outputs + c]),
                                1,
                                Double.POSITIVE_INFINITY))
                        .toList(),
                dispersion(),
                rows.settled(new Point(likelihood, columns, weights)).likelihood.cuts());
    }

    /** Returns what the user should know about a model's fit. */
    public List<String> warnings(Peak peak, double[][] precision) {
        List<String> warnings = new ArrayList<>();
        if (response.family() == Family.POISSON || response.family() == Family.SUCCESSES) {
            double gain = Tuning.ofDispersion(this, peak, precision).gain();
            if (gain > Math.log(count) / 2 + 2) {
                warnings.add(String.format(
                        Locale.ROOT,
                        "The counts vary more than %s do, by a log Bayes factor of %.1f, so features look surer than they are. Use --family %s.",
                        response.family().hasTrials() ? "those of independent trials" : "Poisson's",
                        gain,
                        response.family().hasTrials() ? Family.BETA_BINOMIAL : Family.COUNT));
            }
        } else if (response.family().hasClasses()
                && peak.logLikelihood() > base.logLikelihood() / 2
                && peak.weights().length < products().rows() / 2) {
            double[][] vague = Dense.copy(precision);
            Arrays.stream(vague).forEach(row -> Dense.scale(row, 1e-6));
            // Every row then has more than half the probability on its own class.
            if (climb(peak.columns(), vague, peak.weights(), (near, left) -> 0.1)
                            .logLikelihood()
                    > -Math.log(2)) {
                warnings.add(
                        "The features separate the classes completely, so only the prior keeps their coefficients finite."
                                + Decision.Leaked.HINT);
            }
        }
        return warnings;
    }

    /** Returns what the rows' weights were taken for, if that needs saying. */
    public List<String> notes() {
        return rows.notes();
    }
}
