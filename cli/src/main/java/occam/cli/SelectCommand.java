package occam.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.fit.GivenMatrix;
import occam.core.option.Option;
import occam.core.option.OptionTable;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.pipeline.Sensitivity;
import occam.pipeline.format.AtomicFile;
import occam.pipeline.format.JsonOut;
import occam.pipeline.model.Keep;
import occam.report.Presentation;
import occam.report.ResultTable;
import occam.report.text.JournalTable;
import occam.report.text.SelectionDetails;
import occam.report.text.SelectionText;
import occam.selection.GPrior;
import occam.selection.ModelAverage;
import occam.selection.ModelPrior;
import occam.selection.SelectOptions;

/** {@code occam select}. */
final class SelectCommand extends AnalysisCommand<Selection> {
    private static final OptionTable OWN = new OptionTable();
    private static final Option<Keep> KEEP = OWN.add(Topic.OUTPUT, "keep RULE", Syntax.of(Keep::parse), Keep.BEST)
            .meaning("What a saved model keeps: best, relevant, probability:P, gain:R2, top:K, forecast:P, or several");
    private static final Option<Boolean> DETAILS = OWN.flag(Topic.OUTPUT, "details")
            .meaning("Print all features and top models, intervals, jointness and a methods paragraph");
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

    private static final Option<Boolean> INFLUENCE = OWN.flag(Topic.OUTPUT, "influence")
            .meaning("Name the row or cluster whose removal moves each probability most");
    private static final Option<String> INFLUENCE_BY = OWN.add(Topic.OUTPUT, "influence-by COL", Syntax.text(), null)
            .meaning("Remove that column's levels in turn, or rows");
    private static final Option<String> TABLE = OWN.add(Topic.OUTPUT, "table FILE", Syntax.text(), null)
            .meaning("Write the table that a paper prints, as .csv, .md or .tex; - prints it");
    private static final Option<Boolean> STANDARDISE =
            OWN.flag(Topic.OUTPUT, "standardise").meaning("Give that table's coefficients in standard deviations");
    private static final Option<Integer> DIGITS = OWN.add(
                    Topic.OUTPUT, "digits N", Syntax.count(1, Presentation.MOST_DIGITS), null)
            .meaning("That table's decimal places");
    private static final Option<List<String>> SHOW = OWN.add(Topic.OUTPUT, "show COLS", Syntax.names(), List.of())
            .meaning("The features that figures show, in order");

    private static final Map<String, Function<ResultTable, String>> TABLE_FORMATS =
            Map.of(".csv", ResultTable::toSpreadsheet, ".md", ResultTable::toMarkdown, ".tex", ResultTable::toLatex);

    /** Every format of the table has this in its notes. */
    private static final String SIGNATURE = "Prior and Inclusion are the probabilities";

    /** A larger file is not such a table. */
    private static final int MOST_BYTES = 1 << 24;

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
        grid(call); // a misspelling should not wait for the search

        return problem -> usable(Occam.select(problem, select)).keep(rule);
    }

    private static Selection usable(Selection selection) {
        ModelAverage average = selection.average();
        if (average.search().models() <= 1
                && average.options().maxSize().isEmpty()
                && average.options().priorInclusion().isEmpty()
                && average.options().timeLimit().isEmpty()
                && selection.inclusion().values().stream().allMatch(p -> p == 0)) {
            throw new InvalidInputException(
                    "No column can be a feature, so there is nothing to select from. %s",
                    selection.summary().warnings().stream()
                            .filter(warning -> warning.startsWith("Set aside"))
                            .reduce((one, other) -> one + " " + other)
                            .orElse("Add a column that varies, or use fit for the target's mean."));
        }
        return selection;
    }

    private static List<GPrior> grid(Invocation call) {
        return call.get(GRID_G).stream().map(GPrior::parse).toList();
    }

    private static Selection withSensitivity(Selection selection, Invocation call) {
        List<GPrior> gs = grid(call);
        List<ModelPrior> priors = call.get(GRID_MODEL_PRIOR);
        return !call.get(SENSITIVITY) && gs.isEmpty() && priors.isEmpty()
                ? selection
                : selection.withSensitivity(
                        gs.isEmpty() ? Sensitivity.USUAL_G : gs,
                        priors.isEmpty() ? Sensitivity.usualModelPriors(selection.average()) : priors);
    }

    @Override
    Selection completed(Selection selection, Problem problem, Invocation call) {
        Selection varied = withSensitivity(selection, call);
        Selection scaled = call.get(STANDARDISE) ? varied.standardised(problem) : varied;
        return call.find(INFLUENCE_BY)
                .map(by -> scaled.withInfluence(problem, by))
                .orElseGet(() -> call.get(INFLUENCE) ? scaled.withInfluence(problem) : scaled);
    }

    @Override
    Presentation presentation(Invocation call) {
        Presentation labelled = super.presentation(call).withShown(call.get(SHOW));
        return call.find(DIGITS).map(labelled::withDigits).orElse(labelled);
    }

    @Override
    Consumer<Selection> ownFiles(Invocation call, OutputFiles files) {
        if (!call.has(TABLE) || printsTable(call)) {
            return selection -> {};
        }
        Path file = Path.of(call.get(TABLE));
        Function<ResultTable, String> format = TABLE_FORMATS.get(OutputFiles.ending(file));
        if (format == null) {
            throw new InvalidInputException(
                    "--table takes its format from the file's ending, so name one that ends in .csv, .md or .tex, not \"%s\".",
                    file);
        }
        files.writing(
                file,
                "--table",
                old -> old.toFile().length() < MOST_BYTES && OutputFiles.opensWith(old, MOST_BYTES, SIGNATURE));
        return selection -> AtomicFile.write(file, format.apply(JournalTable.of(selection, presentation(call))));
    }

    /** An option for the journal's table prints it, unless it is on its way to a file. */
    private static boolean printsTable(Invocation call) {
        return call.find(TABLE)
                .map("-"::equals)
                .orElse(Stream.of(STANDARDISE, DIGITS, LABEL).anyMatch(call::has)
                        && !call.has(REPORT)
                        && !call.has(EXPORT));
    }

    @Override
    String text(Selection selection, Invocation call) {
        SelectionDetails details = new SelectionDetails(selection);
        StringBuilder text = new StringBuilder();
        if (printsTable(call)) {
            text.append(JournalTable.of(selection, presentation(call)).toText());
        } else {
            text.append(SelectionText.of(selection, call.get(DETAILS)));
        }
        selection
                .influence()
                .ifPresent(rows -> text.append("\n" + details.influence(rows).toText()));
        text.append(call.has(KEEP) ? SelectionText.kept(selection) : "");
        text.append(call.get(DETAILS) ? "\n" + details.text() : "");
        selection.sensitivity().ifPresent(grid -> {
            ResultTable effects = SelectionDetails.effects(grid);
            text.append("\n" + details.sensitivity(grid).toText());
            text.append(effects.rowCount() == 0 ? "" : "\n" + effects.toText());
        });
        return text.toString();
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
