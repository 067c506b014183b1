package occam.cli;

import java.util.List;
import occam.core.InvalidInputException;
import occam.core.option.Option;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.pipeline.model.CsvExport;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;

/** {@code occam transform}. */
final class TransformCommand extends ApplyCommand {
    private static final Option<Keep> KEEP = new Option<>(Topic.COMMON, "keep RULE", Syntax.of(Keep::parse), null)
            .meaning("best, probability:P, gain:G (in R²), top:K, or several joined by commas (default: as saved)");
    private static final Option<Boolean> ENCODED = Option.flag(Topic.COMMON, "encoded")
            .meaning("Write a category as 0/1 columns, so that every feature is a number");

    private static final Option<Boolean> ORIGINAL = Option.flag(Topic.COMMON, "original")
            .meaning("Write the columns that the features are made of, as they came, for a model downstream");

    TransformCommand() {
        super(
                "Reduce new rows to a saved model's selected features, as CSV.",
                "occam transform model.json wide.csv --pass id,price --keep top:10 > narrow.csv",
                KEEP,
                ENCODED,
                ORIGINAL);
    }

    @Override
    List<String> apply(Model saved, CsvExport export, Invocation call) {
        Model model = call.find(KEEP).map(saved::keep).orElse(saved);
        if (model.selected().isEmpty()) {
            call.warn(List.of("No feature is selected, so only the columns named in --pass are written."));
        }
        if (call.get(ORIGINAL)) {
            if (call.get(ENCODED)) {
                throw new InvalidInputException(
                        "--original writes columns as they came, and --encoded as numbers. Leave one out.");
            }
            return export.originalColumns(model, call.out()).warnings();
        }
        return (call.get(ENCODED) ? export.encodedFeatures(model, call.out()) : export.features(model, call.out()))
                .warnings();
    }
}
