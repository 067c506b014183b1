package occam.cli;

import java.util.List;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import occam.core.encoding.Names;
import occam.core.option.Option;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.pipeline.ModelUse;
import occam.pipeline.model.CsvExport;
import occam.pipeline.model.IntervalOf;
import occam.pipeline.model.Model;
import occam.report.format.Numbers;

/** {@code occam predict}. */
final class PredictCommand extends ApplyCommand {
    private static final Option<Double> LEVEL = new Option<>(
                    Topic.COMMON, "level P", Syntax.number(Require::fraction), 0.95)
            .meaning("The predictive interval's probability");

    private static final Option<IntervalOf> INTERVAL = new Option<>(
                    Topic.COMMON, "interval OF", Syntax.choice(IntervalOf.class), IntervalOf.ROW)
            .meaning("row, for one new row, or mean, for the mean of such rows");
    private static final Option<Boolean> FLAGS = Option.flag(Topic.COMMON, "flags")
            .meaning("Add a column that names each row's missing, unseen and far-out cells");

    private static final Option<Boolean> EXPLAIN =
            Option.flag(Topic.COMMON, "explain").meaning("Add each column's part of the forecast, as effect:COL");

    PredictCommand() {
        super(
                "Predict new rows with a saved model, as CSV: mean,sd,lower,upper, or probabilities for classes.",
                "occam predict model.json next-month.csv --pass id > predictions.csv",
                ModelUse.OPTION,
                LEVEL,
                INTERVAL,
                FLAGS,
                EXPLAIN);
    }

    @Override
    List<String> apply(Model saved, CsvExport export, Invocation call) {
        Model model = call.get(ModelUse.OPTION).of(saved).withInterval(call.get(INTERVAL));
        if (call.get(INTERVAL) == IntervalOf.MEAN
                && saved.response()
                        .filter(target -> target.family().hasManyClasses())
                        .isPresent()) {
            throw new InvalidInputException(
                    "A model of several labels gives the probability of each, and no interval. Leave out --interval.");
        }
        Names columns = saved.encoding().columnsIn(export.table().names());
        if (!columns.absent(model.requiredInputs()).isEmpty()
                && columns.absent(saved.best().requiredInputs()).isEmpty()) {
            throw new InvalidInputException(
                    "The averaged models need %s, which the data lacks. Add what is missing, or predict with --use best, which needs no more than the data has.",
                    Words.quoted(columns.absent(model.requiredInputs())));
        }
        List<String> warnings = (call.get(EXPLAIN)
                        ? export.explainedPredictions(model, call.get(LEVEL), call.get(FLAGS), call.out())
                        : call.get(FLAGS)
                                ? export.flaggedPredictions(model, call.get(LEVEL), call.out())
                                : export.predictions(model, call.get(LEVEL), call.out()))
                .warnings();
        call.out().flush();
        model.average()
                .ifPresent(average -> call.err()
                        .println(
                                average.models() == 0
                                        ? "Averaged a few large effects over many small ones, by their posterior probability."
                                        : "Averaged " + Numbers.count(average.models(), "stored model") + ", holding "
                                                + Numbers.percent(average.probability())
                                                + " of the posterior probability."));
        return warnings;
    }
}
