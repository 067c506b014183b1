package occam.cli;

import java.io.PrintWriter;
import occam.pipeline.model.CsvExport;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = "Reduce new rows to a saved model's selected features, as CSV.",
        footer = {"", "Example:  occam transform model.json wide.csv --pass id,price --keep top:10 > narrow.csv"})
final class TransformCommand extends ApplyCommand {
    @Option(
            names = "--keep",
            paramLabel = "RULE",
            description =
                    "best, probability:P, gain:G (in R²), top:K, or several joined by commas (default: as saved).")
    private @Nullable String keep;

    @Option(names = "--encoded", description = "Write a category as 0/1 columns, so that every feature is a number.")
    private boolean encoded;

    @Override
    CsvExport.Outcome apply(Model saved, CsvExport export, PrintWriter out, PrintWriter err) {
        Model model = keep == null ? saved : saved.keep(Keep.parse(keep));
        if (model.selected().isEmpty()) {
            err.println("Warning: No feature is selected, so only the columns named in --pass are written.");
        }
        return encoded ? export.encodedFeatures(model, out) : export.features(model, out);
    }
}
