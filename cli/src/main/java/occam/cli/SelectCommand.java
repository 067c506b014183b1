package occam.cli;

import java.util.ArrayList;
import java.util.List;
import occam.core.Words;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.pipeline.Sensitivity;
import occam.pipeline.model.Keep;
import occam.report.text.SelectionDetails;
import occam.report.text.SelectionText;
import occam.selection.GPrior;
import occam.selection.ModelPrior;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code occam select}. */
@Command(description = "Rank and average subsets of the features: which matter, and how surely.")
final class SelectCommand extends AnalysisCommand<Selection> {
    @Mixin
    private SelectFlags flags = new SelectFlags();

    @Option(
            names = "--keep",
            paramLabel = "RULE",
            description = "What a saved model keeps: best (default), probability:P, gain:R2, top:K, or several.")
    private @Nullable String keep;

    @Option(names = "--details", description = "Add intervals, signs, model sizes, jointness and Occam's window.")
    private boolean details;

    @Option(names = "--sensitivity", description = "Run again over a grid of g and model priors.")
    private boolean sensitivity;

    @Option(names = "--grid-g", paramLabel = "G,G", description = "The choices of g in that grid.")
    private List<String> gridG = new ArrayList<>();

    @Option(names = "--grid-model-prior", paramLabel = "PRIOR", description = "A model prior in that grid; may repeat.")
    private List<String> gridModelPriors = new ArrayList<>();

    @Override
    Selection analyse(Problem problem) {
        Keep rule = keep == null ? Keep.BEST : Keep.parse(keep);
        List<GPrior> gs =
                Words.list(String.join(",", gridG)).stream().map(GPrior::parse).toList();
        List<ModelPrior> priors =
                gridModelPriors.stream().map(ModelPrior::parse).toList();
        Selection selection =
                Occam.select(problem, flags.options().read(this::matrix)).keep(rule);
        if (!sensitivity && gs.isEmpty() && priors.isEmpty()) {
            return selection;
        }
        return selection.withSensitivity(
                gs.isEmpty() ? Sensitivity.USUAL_G : gs,
                priors.isEmpty() ? Sensitivity.usualModelPriors(selection.average()) : priors);
    }

    @Override
    String text(Selection selection) {
        return SelectionText.of(selection)
                + (keep == null ? "" : SelectionText.kept(selection))
                + (details ? "\n" + SelectionDetails.of(selection) : "")
                + selection
                        .sensitivity()
                        .map(grid -> "\n"
                                + SelectionDetails.sensitivity(selection, grid).toText())
                        .orElse("");
    }

    @Override
    Json json(Selection selection) {
        Json json = SelectJson.of(selection);
        if (keep != null) {
            json.put("kept", selection.model().selected());
        }
        return details ? SelectJson.withDetails(json, selection) : json;
    }
}
