package occam.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Progress;
import occam.core.Words;
import occam.core.encoding.EncodingOptions;
import occam.core.fit.GivenMatrix;
import occam.core.table.Table;
import occam.datasets.MatrixFile;
import occam.pipeline.Analysis;
import occam.pipeline.Problem;
import occam.pipeline.model.Model;
import occam.report.Formulas;
import occam.report.format.Escape;
import occam.report.text.ColumnsText;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What select, fit, compare and partition share: a table in; text or JSON, notes and saved files out. */
abstract class AnalysisCommand<A extends Analysis> implements Callable<Integer> {
    private static final double NANOS = 1e9;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Option(names = "--target", paramLabel = "COL", description = "The column to explain.")
    private @Nullable String target;

    @Mixin
    private FeatureOptions features = new FeatureOptions();

    @Mixin
    private DataSource data = new DataSource();

    @Option(names = "--json", description = "Print one JSON object, at full precision.")
    private boolean json;

    @Option(names = "--save", paramLabel = "FILE", description = "Save the model, for predict and transform.")
    private @Nullable Path saved;

    @Mixin
    private ReportOption report = new ReportOption();

    @Option(names = "--show-columns", description = "List how every column was read, on standard error.")
    private boolean showColumns;

    @Option(names = "--quiet", description = "Print no progress or summary of columns, only warnings.")
    private boolean quiet;

    @Mixin
    private ThreadsOption threads = new ThreadsOption();

    @Mixin
    private OutputFiles files = new OutputFiles();

    /** Runs the analysis. */
    abstract A analyse(Problem problem);

    /** Returns the result for people, ending in a line break. Warnings are printed apart. */
    abstract String text(A analysis);

    /** Returns the result for scripts. The keys that every command has are added to it. */
    abstract Json json(A analysis);

    /** Returns where the table comes from. */
    final DataSource data() {
        return data;
    }

    /** Reads the file of a {@code matrix:FILE} option. */
    final GivenMatrix matrix(String file) {
        files.alsoReading(Path.of(file), "matrix:");
        return MatrixFile.read(Path.of(file));
    }

    @Override
    public final Integer call() {
        PrintWriter err = spec.commandLine().getErr();
        EncodingOptions encoding = features.options();
        Execution execution = threads.execution();
        checkOutputs();
        long started = System.nanoTime();
        Table table = data.table(execution);
        double openSeconds = (System.nanoTime() - started) / NANOS;
        Problem problem = new Problem(table, target(table), encoding, execution);
        A analysis;
        try (ProgressLine progress = new ProgressLine(err)) {
            Execution watched = execution.withProgress(quiet ? Progress.NONE : progress);
            analysis = analyse(problem.withExecution(watched));
        }
        printNotes(analysis, err);
        if (saved != null) {
            analysis.model().save(saved);
        }
        report.write(problem, analysis, files);
        print(analysis, openSeconds, spec.commandLine().getOut());
        return 0;
    }

    private void checkOutputs() {
        data.file().ifPresent(file -> files.reading(file, "DATA"));
        if (saved != null) {
            files.writing(saved, "--save", Model::isSaved);
        }
        report.check(files);
    }

    private String target(Table table) {
        if (target != null) {
            return target;
        }
        return data.defaultTarget()
                .orElseThrow(() -> new InvalidInputException(
                        "Name the column to explain with --target. The columns are %s.", Words.quoted(table.names())));
    }

    private void printNotes(A analysis, PrintWriter err) {
        if (showColumns) {
            err.print(ColumnsText.table(analysis.summary()).toText());
        } else if (!quiet) {
            err.print(ColumnsText.brief(analysis.summary()));
        }
        for (String warning : analysis.warnings()) {
            err.println("Warning: " + Escape.terminal(warning));
        }
        err.flush();
    }

    private void print(A analysis, double openSeconds, PrintWriter out) {
        if (!json) {
            out.print(text(analysis));
            return;
        }
        Json seconds =
                new Json().put("read", openSeconds + analysis.readSeconds()).put("compute", analysis.computeSeconds());
        List<Json> columns = analysis.columns().stream()
                .map(column -> new Json()
                        .put("name", column.name())
                        .put("use", column.use())
                        .put("detail", column.detail())
                        .put("missing", column.missing()))
                .toList();
        json(analysis)
                .put("formulas", new Formulas(analysis.encoding()).all())
                .put("rows", analysis.rows())
                .put("droppedRows", analysis.summary().droppedRows())
                .put("columns", columns)
                .put("warnings", analysis.warnings())
                .put("seconds", seconds)
                .print(out);
    }
}
