package occam.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.family.FamilyPredictor;
import occam.core.family.Link;
import occam.core.glm.Glm;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.CompactPosterior;
import occam.core.predict.Predictor;
import occam.core.stats.CrossProducts;

/**
 * A few large effects over a background of many small ones, for a family. The {@link Forecaster} is fitted to the working
 * regression, which is then made again at its answer. Each of several classes has a link of its own, so that none is special.
 */
record FamilyForecaster(Glm glm, SelectOptions options, List<String> start, Execution execution) {
    private static final int ROUNDS = 4;

    /** A whole step can swing: a feature that nearly separates leaves its rows so little weight that it then looks idle. */
    private static final double STEP = 0.6;

    /** The nats that shrinking may cost the training rows, besides what chance gave the start. */
    private static final double SLACK = 10;

    /** The most that one weight may move the log odds or the log rate in a round. */
    private static final double MOST_MOVE = 2;

    /** Starts from weights by slot. It is empty unless the options and the size suit it. */
    Optional<Predictor> fit(double[] from) {
        int outputs = glm.outputs();
        if (!Forecaster.suits(options, glm.products(), ROUNDS * (outputs == 1 ? 1 : outputs + 1))) {
            return Optional.empty();
        }
        double[][] links = outputs == 1 ? new double[][] {from.clone()} : new double[outputs + 1][glm.intercept() + 1];
        for (int slot = 0; outputs > 1 && slot < from.length; slot++) {
            for (int c = 0; c <= outputs; c++) {
                links[c][slot / outputs] += from[slot] * ((c == 1 + slot % outputs ? 1 : 0) - 1.0 / (outputs + 1));
            }
        }

        // The best of p idle columns gains about log p by chance.
        double least = glm.logLikelihood(links) - SLACK - start.size() * (outputs / 2.0 + Math.log1p(glm.intercept()));
        List<CompactPosterior> fits = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            fits.clear();
            for (int link = 0; link < links.length; link++) {
                CrossProducts working = glm.working(links, link);
                new Forecaster(working, glm.products(), OptionalDouble.of(1 / working.meanWeight()))
                        .fit(options, start, execution)
                        .ifPresent(fits::add);
            }
            if (fits.size() < links.length) {
                return Optional.empty();
            }
            links = stepped(links, fits, least);
        }
        List<Predictor> predictors = new ArrayList<>();
        for (int c = 1; c <= outputs; c++) {
            predictors.add(outputs == 1 ? moved(fits.get(0), links[0]) : against(links[c], links[0]));
        }
        return Optional.of(FamilyPredictor.of(glm.response(), new Link(predictors, glm.dispersion(), glm.cuts(links))));
    }

    /** Shortens the step until no weight moves far and the log likelihood is at least so high, since a rare level's quadratic can overshoot without bound. */
    private double[][] stepped(double[][] links, List<CompactPosterior> fits, double least) {
        double[][] goals = fits.stream().map(this::byColumn).toArray(double[][]::new);
        double longest = STEP;
        for (int link = 0; link < goals.length; link++) {
            for (int j = 0; j < goals[link].length; j++) {
                longest = Math.min(longest, MOST_MOVE / (glm.reach(j) * Math.abs(goals[link][j] - links[link][j])));
            }
        }
        for (double step = longest; step > 1e-3; step /= 2) {
            double[][] next = Dense.copy(links);
            for (int link = 0; link < next.length; link++) {
                Dense.addScaled(Dense.scale(next[link], 1 - step), step, goals[link], next[link].length);
            }
            if (glm.logLikelihood(next) >= least) {
                return next;
            }
        }
        return links;
    }

    private double[] byColumn(CompactPosterior fit) {
        double[] weights = new double[glm.intercept() + 1];
        weights[glm.intercept()] = fit.mean().get(0);
        for (int j = 0; j < fit.columns().size(); j++) {
            weights[fit.columns().get(j)] = fit.mean().get(j + 1);
            weights[glm.intercept()] -= fit.mean().get(j + 1) * fit.centre().get(j);
        }
        return weights;
    }

    /** Returns a fit's spread about these weights, in the user's units. */
    private Predictor moved(CompactPosterior fit, double[] weights) {
        List<Integer> columns = fit.columns();
        double level = weights[glm.intercept()]
                + Vector.tabulate(columns.size(), j -> weights[columns.get(j)]).dot(fit.centre());
        return new CompactPosterior(
                columns,
                Vector.tabulate(columns.size(), j -> fit.centre().get(j) + glm.centre(columns.get(j))),
                Vector.tabulate(columns.size() + 1, j -> j == 0 ? level : weights[columns.get(j - 1)]),
                fit.diagonal(),
                fit.steps(),
                fit.factor(),
                1,
                Double.POSITIVE_INFINITY);
    }

    /** Several classes' probabilities have no intervals, so their weights keep no spread. */
    private Predictor against(double[] link, double[] first) {
        int width = glm.intercept();
        Vector none = Vector.tabulate(width + 1, j -> 0);
        return new CompactPosterior(
                IntStream.range(0, width).boxed().toList(),
                Vector.tabulate(width, glm::centre),
                Vector.tabulate(width + 1, j -> link[j == 0 ? width : j - 1] - first[j == 0 ? width : j - 1]),
                none,
                none,
                List.of(),
                1,
                Double.POSITIVE_INFINITY);
    }
}
