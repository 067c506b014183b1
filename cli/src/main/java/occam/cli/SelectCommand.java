package occam.cli;

import java.util.List;
import java.util.function.Function;
import occam.core.fit.GivenMatrix;
import occam.core.option.Option;
import occam.core.option.OptionTable;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.pipeline.Sensitivity;
import occam.pipeline.format.JsonOut;
import occam.pipeline.model.Keep;
import occam.report.text.SelectionDetails;
import occam.report.text.SelectionText;
import occam.selection.GPrior;
import occam.selection.ModelPrior;
import occam.selection.SelectOptions;

/** {@code occam select}. */
final class SelectCommand extends AnalysisCommand<Selection> {
    private static final OptionTable OWN = new OptionTable();
    private static final Option<Keep> KEEP = OWN.add(Topic.OUTPUT, "keep RULE", Syntax.of(Keep::parse), Keep.BEST)
            .meaning("What a saved model keeps: best, probability:P, gain:R2, top:K, forecast:P, or several");
    private static final Option<Boolean> DETAILS = OWN.flag(Topic.OUTPUT, "details")
            .meaning("Add intervals, signs, model sizes, jointness and Occam's window");
    private static final Option<Boolean> SENSITIVITY =
            OWN.flag(Topic.OUTPUT, "sensitivity").meaning("Run again over a grid of g and model priors");
    private static final Option<List<String>> GRID_G =
            OWN.add(Topic.OUTPUT, "grid-g G,G", Syntax.words(), List.of()).meaning("The choices of g in that grid");
    private static final Option<List<ModelPrior>> GRID_MODEL_PRIOR = OWN.add(
                    Topic.OUTPUT,
                    "grid-model-prior PRIOR",
                    Syntax.of(ModelPrior::parse).several(),
                    List.of())
            .meaning("A model prior in that grid");

    SelectCommand() {
        super(
                "Rank and average subsets of the features: which matter, and how surely.",
                SelectOptions.DEFAULTS,
                OWN.all().toArray(Option<?>[]::new));
    }

    @Override
    Function<Problem, Selection> prepare(Invocation call, Function<String, GivenMatrix> matrices) {
        SelectOptions select = call.over(SelectOptions.DEFAULTS).read(matrices);
        Keep rule = call.get(KEEP);
        List<GPrior> gs = call.get(GRID_G).stream().map(GPrior::parse).toList();
        List<ModelPrior> priors = call.get(GRID_MODEL_PRIOR);
        return problem -> {
            Selection selection = Occam.select(problem, select).keep(rule);
            if (!call.get(SENSITIVITY) && gs.isEmpty() && priors.isEmpty()) {
                return selection;
            }
            return selection.withSensitivity(
                    gs.isEmpty() ? Sensitivity.USUAL_G : gs,
                    priors.isEmpty() ? Sensitivity.usualModelPriors(selection.average()) : priors);
        };
    }

    @Override
    String text(Selection selection, Invocation call) {
        return SelectionText.of(selection)
                + (call.has(KEEP) ? SelectionText.kept(selection) : "")
                + (call.get(DETAILS) ? "\n" + SelectionDetails.of(selection) : "")
                + selection
                        .sensitivity()
                        .map(grid -> "\n"
                                + SelectionDetails.sensitivity(selection, grid).toText())
                        .orElse("");
    }

    @Override
    JsonOut json(Selection selection, Invocation call) {
        JsonOut json = SelectJson.of(selection);
        if (call.has(KEEP)) {
            json.put("kept", selection.bestModel().selected());
        }
        selection.shortfall().ifPresent(share -> json.put("bestRetains", share));
        return call.get(DETAILS) ? SelectJson.withDetails(json, selection) : json;
    }
}
