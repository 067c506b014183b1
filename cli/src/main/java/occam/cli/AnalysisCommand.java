package occam.cli;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.Progress;
import occam.core.Seeds;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.encoding.EncodingOptions;
import occam.core.fit.GivenMatrix;
import occam.core.option.Option;
import occam.core.option.OptionTable;
import occam.core.option.Options;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.table.Table;
import occam.datasets.MatrixFile;
import occam.datasets.ReadOptions;
import occam.pipeline.Analysis;
import occam.pipeline.Problem;
import occam.pipeline.Summary;
import occam.pipeline.format.AtomicFile;
import occam.pipeline.format.JsonOut;
import occam.pipeline.model.Model;
import occam.pipeline.validation.Validation;
import occam.report.Formulas;
import occam.report.Presentation;
import occam.report.text.ColumnsText;
import occam.report.text.SelectionDetails;
import occam.report.text.ValidationText;

/** What select, fit, compare and partition share: a table in; text or JSON, notes and saved files out. */
abstract class AnalysisCommand<A extends Analysis> extends Subcommand {
    private static final double NANOS = 1e9;

    private static final Option<String> TARGET =
            new Option<>(Topic.COMMON, "target COL", Syntax.text(), null).meaning("The column to explain");
    private static final OptionTable OUTPUTS = new OptionTable();
    private static final Option<Boolean> JSON =
            OUTPUTS.flag(Topic.COMMON, "json").meaning("Print one JSON object, at full precision");
    private static final Option<String> SAVE = OUTPUTS.add(Topic.COMMON, "save FILE", Syntax.text(), null)
            .meaning("Save the model, for predict and transform");
    static final Option<String> REPORT = OUTPUTS.add(Topic.COMMON, "report FILE.html", Syntax.text(), null)
            .meaning("Write one page of figures and tables");
    private static final Option<Integer> VALIDATE = OUTPUTS.add(Topic.COMMON, "validate K", Syntax.count(2), null)
            .meaning("Repeat the whole analysis in K folds, and score it out of sample");
    static final Option<String> EXPORT = OUTPUTS.add(Topic.OUTPUT, "export DIR", Syntax.text(), null)
            .meaning("Write the report's figures as SVG, and its tables as CSV, Markdown and LaTeX");
    static final Option<String> LABEL = OUTPUTS.add(
                    Topic.OUTPUT, "label COL=TEXT", Syntax.text().repeated(), null)
            .meaning("What figures and exported tables call a feature or the target");
    private static final Option<Boolean> FORCE = OUTPUTS.flag(Topic.OUTPUT, "force")
            .meaning("Let --save, --report and --export replace files that they did not write");
    private static final Option<Boolean> SHOW_COLUMNS =
            OUTPUTS.flag(Topic.OUTPUT, "show-columns").meaning("List how every column was read, on standard error");
    private static final Option<Boolean> QUIET =
            OUTPUTS.flag(Topic.OUTPUT, "quiet").meaning("Print no progress or summary of columns, only warnings");

    /** The seed of the folds, for an analysis that has none of its own. */
    static final Option<String> FOLD_SEED =
            new Option<>(Topic.HIDDEN, "seed N", Syntax.text(), null).meaning("Seeds the folds of --validate");

    /** Takes the analysis's options, and any that only its command has. */
    AnalysisCommand(String description, Options<?> analysis, Option<?>... own) {
        super(description);
        options.add(TARGET);
        options.addAll(EncodingOptions.DEFAULTS.declared());
        options.addAll(analysis.declared());
        options.addAll(List.of(own));
        options.addAll(OUTPUTS.all());
        DataSource.declare(this);
    }

    /** Reads the analysis's options, and the files of {@code matrix:FILE} through {@code matrices}. */
    abstract Function<Problem, A> prepare(Invocation call, Function<String, GivenMatrix> matrices);

    /** Returns the analysis with what else was asked of it, which the folds of --validate do not repeat. */
    A completed(A analysis, Problem problem, Invocation call) {
        return analysis;
    }

    /** Checks the files that only this command writes, and returns what writes them. */
    Consumer<A> ownFiles(Invocation call, OutputFiles files) {
        return analysis -> {};
    }

    /** A label may hold commas, so only one that comes straight before another name and its = starts the next. */
    Presentation presentation(Invocation call) {
        Presentation presentation = Presentation.DEFAULTS;
        for (String pair : call.find(LABEL)
                .map(all -> all.split(",(?=[^\\s,=](?:[^,=]|, )*=)", -1))
                .orElse(new String[0])) {
            String[] parts = pair.split("(?<!\\\\)=", 2);
            if (parts.length < 2 || parts[1].isBlank()) {
                throw new InvalidInputException("--label \"%s\" gives no text. Write it as 'COL=Its label'.", pair);
            }
            presentation = presentation.withLabel(parts[0].replace("\\=", "=").strip(), parts[1].strip());
        }
        return presentation;
    }

    /** Returns the result for people, ending in a line break. Warnings are printed apart. */
    abstract String text(A analysis, Invocation call);

    /** Returns the result for scripts. The keys that every command has are added to it. */
    abstract JsonOut json(A analysis, Invocation call);

    @Override
    final int run(Invocation call) throws IOException {
        EncodingOptions encoding = call.over(EncodingOptions.DEFAULTS);
        if (call.has(EncodingOptions.FEATURES) && encoding.features().isEmpty()) {
            throw new InvalidInputException("--features names no column. Name some, or leave it out to use them all.");
        }
        DataSource data = new DataSource(call.parameter(0), call.over(ReadOptions.DEFAULTS));
        OutputFiles files = new OutputFiles(call.get(FORCE));
        data.file().ifPresent(file -> files.reading(file, "DATA"));
        Function<Problem, A> analyse = prepare(call, file -> {
            files.reading(Path.of(file), "matrix:");
            return MatrixFile.read(Path.of(file));
        });
        Optional<Path> saved = call.find(SAVE).map(Path::of);
        saved.ifPresent(file -> files.writing(file, SAVE.flag(), Model::isSaved));
        ReportFiles report = new ReportFiles(
                call.find(REPORT).map(Path::of).orElse(null),
                call.find(EXPORT).map(Path::of).orElse(null));
        report.check(files);
        Consumer<A> own = ownFiles(call, files);
        Presentation presentation = presentation(call);

        long started = System.nanoTime();
        Table table = data.open(call.execution());
        double openSeconds = (System.nanoTime() - started) / NANOS;
        String target = call.find(TARGET)
                .or(data::defaultTarget)
                .orElseThrow(() -> new InvalidInputException(
                        "Name the column to explain with --target. The columns are %s.", Words.quoted(table.names())));
        Problem problem = new Problem(table, target, encoding, call.execution());
        long seed = call.find(FOLD_SEED)
                .filter(any -> call.has(VALIDATE))
                .map(text -> Words.wholeNumber("--seed", text))
                .orElse(Seeds.DEFAULT);
        Optional<Integer> folds = call.find(VALIDATE);
        A analysis;
        Optional<Validation> validation;
        try (ProgressLine progress = new ProgressLine(call.err())) {
            Problem watched =
                    problem.withExecution(problem.execution().withProgress(call.get(QUIET) ? Progress.NONE : progress));
            analysis = completed(analyse.apply(watched), watched, call);
            presentation = presentation.naming(analysis.encoding().layout());
            validation = folds.map(count -> Validation.of(watched, analysis, count, seed, analyse));
            if (saved.isPresent()) {
                watched.execution().progress().update("Fitting the forecast", 0);
                Objects.requireNonNull(analysis.model());
            }
        }

        printNotes(analysis.summary(), call);
        saved.ifPresent(file -> AtomicFile.write(file, analysis.model().toJson()));
        report.write(problem, analysis, validation, presentation, files);
        own.accept(analysis);
        print(analysis, validation, openSeconds, call);
        return 0;
    }

    private static void printNotes(Summary summary, Invocation call) {
        if (call.get(SHOW_COLUMNS)) {
            call.err().print(ColumnsText.table(summary).toText());
        } else if (!call.get(QUIET)) {
            call.err().print(ColumnsText.brief(summary));
        }
        call.warn(summary.warnings());
    }

    private void print(A analysis, Optional<Validation> validation, double openSeconds, Invocation call) {
        if (!call.get(JSON)) {
            call.out().print(text(analysis, call));
            validation.ifPresent(scores -> call.out().print("\n" + ValidationText.of(scores)));
            return;
        }
        JsonOut seconds = new JsonOut()
                .put("read", openSeconds + analysis.readSeconds())
                .put("compute", analysis.computeSeconds());
        List<JsonOut> columns = analysis.columns().stream()
                .map(column -> new JsonOut()
                        .put("name", column.name())
                        .put("use", column.use())
                        .put("detail", column.detail())
                        .put("missing", column.missing()))
                .toList();
        JsonOut json = FamilyJson.withResponse(json(analysis, call), analysis);
        validation.ifPresent(scores -> json.put("validation", scoresOf(scores)));
        json.put("formulas", new Formulas(analysis.encoding()).all())
                .put("rows", analysis.rows())
                .put("droppedRows", analysis.summary().droppedRows())
                .put("columns", columns)
                .put("warnings", analysis.summary().warnings())
                .put("seconds", seconds)
                .print(call.out());
    }

    private static JsonOut scoresOf(Validation validation) {
        JsonOut json = new JsonOut()
                .put("folds", validation.folds())
                .put("scheme", validation.scheme())
                .put("rows", validation.rows())
                .put("unscored", validation.unscored())
                .put("outside", validation.outside())
                .put("loss", validation.loss())
                .put("error", validation.forecast().error())
                .put("coverage", validation.forecast().coverage())
                .put("auc", validation.forecast().auc());
        validation
                .keptAlone()
                .ifPresent(score -> json.put("keptError", score.error())
                        .put("keptCoverage", score.coverage())
                        .put("keptAuc", score.auc()));
        return json.put("featurelessError", validation.featurelessError()).put("kept", validation.kept());
    }

    /** Returns the object that has {@code value(i)} under the name at position i. */
    static JsonOut byName(List<String> names, IntFunction<?> value) {
        JsonOut object = new JsonOut();
        for (int i = 0; i < names.size(); i++) {
            object.put(names.get(i), value.apply(i));
        }
        return object;
    }

    static JsonOut withCoefficients(
            JsonOut json, Layout layout, Distribution intercept, IntFunction<? extends Distribution> coefficient) {
        List<String> columns = layout.columns();
        List<Distribution> all = IntStream.range(0, columns.size())
                .<Distribution>mapToObj(coefficient)
                .toList();
        return json.put("intercept", intercept.mean())
                .put("coefMean", byName(columns, j -> all.get(j).mean()))
                .put("coefSd", byName(columns, j -> all.get(j).sd()))
                .put("coefInterval", byName(columns, j -> ends(all.get(j))));
    }

    static List<Double> ends(Distribution estimate) {
        Interval interval = estimate.interval(SelectionDetails.LEVEL);
        return List.of(interval.lower(), interval.upper());
    }
}
