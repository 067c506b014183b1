package occam.pipeline.validation;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.Progress;
import occam.core.Require;
import occam.core.Seeds;
import occam.core.probability.Distribution;
import occam.core.table.Table;
import occam.pipeline.Analysis;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.pipeline.model.Forecast;
import occam.selection.Auc;

/**
 * How a whole analysis does on rows that it has not seen. Each fold learns its own encoding, noise and features.
 *
 * @param folds how many there were
 * @param scheme how they were made
 * @param rows how many rows were predicted
 * @param unscored how many held-out rows could not be
 * @param outside how many of those predicted lay far outside their fold's training rows
 * @param loss what the errors are, such as RMSE
 * @param forecast the score of the analysis's model
 * @param keptAlone that of a regression on the kept features alone, for a selection
 * @param featurelessError the error of a forecast without any feature
 * @param kept for each feature, the share of the folds that kept it
 */
public record Validation(
        int folds,
        String scheme,
        long rows,
        long unscored,
        long outside,
        String loss,
        Score forecast,
        Optional<Score> keptAlone,
        double featurelessError,
        Map<String, Double> kept) {

    /**
     * How good some forecasts were.
     *
     * @param error the loss, in the user's units
     * @param coverage the share of the rows inside their 95% intervals, or NaN for classes, which have none
     * @param auc for classes, the mean over the folds of the {@link Auc}, and otherwise NaN
     */
    public record Score(double error, double coverage, double auc) {}

    /** Copies the shares. */
    public Validation {
        kept = Collections.unmodifiableMap(new LinkedHashMap<>(kept));
    }

    /** Runs an analysis on all the rows and then in so many folds, with the default seed. */
    public static Validation of(Problem problem, int folds, Function<Problem, ? extends Analysis> analyse) {
        return of(problem, analyse.apply(problem), folds, Seeds.DEFAULT, analyse);
    }

    /** Repeats an analysis in so many folds. Its result on all the rows says only which of them depend on each other. */
    public static Validation of(
            Problem problem, Analysis whole, int folds, long seed, Function<Problem, ? extends Analysis> analyse) {
        Require.atLeast("--validate", folds, 2);
        if (whole.model().provenance().options().getOrDefault("noise", "").contains("matrix:")) {
            throw new InvalidInputException(
                    "--validate cannot divide the rows of --noise matrix. Leave one of them out.");
        }
        FoldedRows rows = new FoldedRows(problem, whole);

        Loss forecast = new Loss(whole.model());
        Loss alone = new Loss(whole.model());
        Loss featureless = new Loss(whole.model());
        Map<String, Double> kept = new LinkedHashMap<>();
        (whole instanceof Selection selection
                        ? selection.inclusion().keySet()
                        : whole.encoding().layout().termNames())
                .forEach(name -> kept.put(name, 0.0));
        long heldOut = 0;
        long outside = 0;
        for (Fold fold : rows.folds(folds, seed)) {
            problem.execution().progress().update("Validating", (fold.number() - 1.0) / folds);
            Analysis own = trained(problem, rows.part(problem.table(), fold.training()), fold, analyse);
            own.model().selected().forEach(name -> kept.merge(name, 1.0, Double::sum));
            Table test = rows.part(problem.table(), fold.test());
            double[] observed = rows.targets(fold.test());
            List<Optional<Forecast>> full = own.model().forecast(test);
            List<Optional<Forecast>> few =
                    own instanceof Selection selection ? selection.keptModel().forecast(test) : full;
            Distribution plain = featureless.forecastFrom(rows.targets(fold.training()));
            for (int i = 0; i < observed.length; i++) {
                if (full.get(i).isPresent() && few.get(i).isPresent()) {
                    outside += full.get(i).orElseThrow().isOutside() ? 1 : 0;
                    forecast.add(full.get(i).orElseThrow().distribution(), observed[i]);
                    alone.add(few.get(i).orElseThrow().distribution(), observed[i]);
                    featureless.add(plain, observed[i]);
                }
            }
            forecast.endFold();
            alone.endFold();
            featureless.endFold();
            heldOut += observed.length;
        }
        if (forecast.rows == 0) {
            throw new InvalidInputException(
                    "--validate found no held-out row that it could score. Check the table for copied rows.");
        }
        kept.replaceAll((name, count) -> count / folds);
        return new Validation(
                folds,
                rows.scheme(),
                forecast.rows,
                heldOut - forecast.rows,
                outside,
                forecast.name(),
                forecast.score(),
                whole instanceof Selection ? Optional.of(alone.score()) : Optional.empty(),
                featureless.score().error(),
                kept);
    }

    private static Analysis trained(
            Problem problem, Table training, Fold fold, Function<Problem, ? extends Analysis> analyse) {
        try {
            return analyse.apply(new Problem(
                    training,
                    problem.target(),
                    problem.encoding(),
                    problem.execution().withProgress(Progress.NONE)));
        } catch (InvalidInputException e) {
            throw new InvalidInputException("In fold %d of --validate, which has fewer rows: %s", fold.number(), e);
        }
    }
}
