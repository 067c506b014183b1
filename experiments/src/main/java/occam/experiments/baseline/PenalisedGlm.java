package occam.experiments.baseline;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.data.Dataset;
import occam.core.family.FamilyPredictor;
import occam.core.family.Link;
import occam.core.family.Response;
import occam.core.glm.HeldRows;
import occam.core.predict.Predictor;
import occam.experiments.method.NumericMethod;
import occam.pipeline.validation.Fold;

/** An elastic net for classes or counts, whose penalty the cross-validated deviance chooses. Counts are taken as Poisson's. */
record PenalisedGlm(ElasticNet options, Response response) implements NumericMethod {
    /** As in glmnet, so that one confident mistake cannot choose the penalty. */
    private static final double LEAST_PROBABILITY = 1e-5;

    @Override
    public Predictor train(Dataset training, long seed) {
        double[] strata = response.family().hasClasses() ? training.target() : new double[training.size()];
        int[] foldOfRow = new int[strata.length];
        for (Fold fold : Fold.stratified(Math.min(options.folds(), strata.length), strata, 1, seed)) {
            Arrays.stream(fold.test()).forEach(row -> foldOfRow[row] = fold.number());
        }
        return train(training, foldOfRow);
    }

    FamilyPredictor train(Dataset training, int[] foldOfRow) {
        new Standardised(HeldRows.checked(training, response)).requireVaryingTarget();
        double l1Ratio = options.l1Ratio();
        double span = (training.layout().width() < training.size() ? 1e-4 : 1e-2) * (l1Ratio == 0 ? 1e-2 : 1);
        double[] penalties = ElasticNet.path(descent(training).strongestPull() / Math.max(l1Ratio, 1e-3), span);
        OptionalDouble fixed = options.penalty();
        // The fits for the larger penalties lead up to the one that is wanted.
        double[] steps;
        if (fixed.isPresent()) {
            steps = DoubleStream.concat(
                            Arrays.stream(penalties).filter(value -> value > fixed.getAsDouble()), fixed.stream())
                    .toArray();
        } else {
            ChosenStep chosen = ChosenStep.of(
                    training, foldOfRow, options.rule(), rows -> descent(rows).along(penalties), this::halfDeviance);
            steps = Arrays.copyOf(penalties, chosen.step() + 1);
        }
        List<Hyperplane> links = descent(training).along(steps).get(steps.length - 1);
        Stream<Hyperplane> outputs =
                links.size() == 1 ? links.stream() : links.stream().skip(1).map(link -> link.minus(links.get(0)));
        return FamilyPredictor.of(
                response, new Link(outputs.<Predictor>map(Hyperplane::certain).toList(), 0));
    }

    private ReweightedDescent descent(Dataset rows) {
        return new ReweightedDescent(rows, response, options.l1Ratio());
    }

    private double halfDeviance(List<Hyperplane> links, Dataset rows) {
        double[][] eta = links.stream().map(link -> link.at(rows)).toArray(double[][]::new);
        double[] y = rows.target();
        return IntStream.range(0, y.length)
                .mapToDouble(i -> {
                    double mean = ReweightedDescent.mean(response, eta, eta.length == 1 ? 0 : (int) y[i], i);
                    if (!response.family().hasClasses()) {
                        return mean - y[i] + (y[i] == 0 ? 0 : y[i] * (Math.log(y[i]) - eta[0][i]));
                    }
                    return -Math.log(Math.max(LEAST_PROBABILITY, eta.length == 1 && y[i] == 0 ? 1 - mean : mean));
                })
                .average()
                .orElseThrow();
    }
}
