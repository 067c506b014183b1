package occam.cli;

import java.io.PrintWriter;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.encoding.Names;
import occam.pipeline.model.CsvExport;
import occam.pipeline.model.Model;
import occam.report.format.Numbers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Predict new rows with a saved model, as CSV: mean,sd,lower,upper.",
        footer = {"", "Example:  occam predict model.json next-month.csv --pass id > predictions.csv"})
final class PredictCommand extends ApplyCommand {
    private enum Use {
        AVERAGE,
        BEST
    }

    @Option(names = "--use", paramLabel = "WHICH", description = "average (default) of the stored models, or the best.")
    private String use = "average";

    @Option(names = "--level", paramLabel = "P", description = "The predictive interval's probability (default: 0.95).")
    private String level = "0.95";

    @Override
    CsvExport.Outcome apply(Model saved, CsvExport export, PrintWriter out, PrintWriter err) {
        Model model = Words.choice("--use value", use, Use.class) == Use.BEST ? saved.best() : saved;
        Names columns = saved.encoding().columnsIn(export.table().names());
        if (!columns.absent(model.requiredInputs()).isEmpty()
                && columns.absent(saved.best().requiredInputs()).isEmpty()) {
            throw new InvalidInputException(
                    "The averaged models need %s, which the data lacks. Add what is missing, or predict with --use best, which needs no more than the data has.",
                    Words.quoted(columns.absent(model.requiredInputs())));
        }
        CsvExport.Outcome outcome = export.predictions(model, Words.number("--level", level), out);
        out.flush();
        model.average()
                .ifPresent(average -> err.println("Averaged " + Numbers.count(average.models(), "stored model")
                        + ", holding " + Numbers.percent(average.probability()) + " of the posterior probability."));
        return outcome;
    }
}
