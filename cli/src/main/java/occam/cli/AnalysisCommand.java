package occam.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import occam.core.InvalidInputException;
import occam.core.Progress;
import occam.core.Seeds;
import occam.core.Words;
import occam.core.encoding.EncodingOptions;
import occam.core.fit.GivenMatrix;
import occam.core.option.Option;
import occam.core.option.OptionTable;
import occam.core.option.Options;
import occam.core.option.Syntax;
import occam.core.option.Topic;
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
import occam.report.Presentation;
import occam.report.html.Report;
import occam.report.text.ColumnsText;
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
        Optional<Path> saved = call.path(SAVE);
        saved.ifPresent(file -> files.writing(file, SAVE.flag(), Model::isSaved));
        ReportFiles report = new ReportFiles(call.path(REPORT), call.path(EXPORT), files);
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
        Presentation named;
        Optional<Validation> validation;
        try (ProgressLine progress = new ProgressLine(call.err())) {
            Problem watched =
                    problem.withExecution(problem.execution().withProgress(call.get(QUIET) ? Progress.NONE : progress));
            analysis = completed(analyse.apply(watched), watched, call);
            named = presentation.naming(analysis.encoding().layout());
            validation = folds.map(count -> Validation.of(watched, analysis, count, seed, analyse));
            if (saved.isPresent()) {
                watched.execution().progress().update("Fitting the forecast", 0);
                Objects.requireNonNull(analysis.model());
            }
        }

        printNotes(analysis.summary(), call);
        saved.ifPresent(file -> AtomicFile.write(file, analysis.model().toJson()));
        report.write(() -> Report.of(problem, analysis, validation, named));
        own.accept(analysis);
        if (call.get(JSON)) {
            AnalysisJson.complete(json(analysis, call), analysis, validation, openSeconds)
                    .print(call.out());
        } else {
            call.out().print(text(analysis, call));
            validation.ifPresent(scores -> call.out().print("\n" + ValidationText.of(scores)));
        }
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
}
