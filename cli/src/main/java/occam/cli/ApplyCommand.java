package occam.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.pipeline.model.CsvExport;
import occam.pipeline.model.Model;
import occam.report.format.Escape;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What predict and transform share: a saved model and a table in, CSV out. */
abstract class ApplyCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Parameters(index = "0", paramLabel = "MODEL", description = "A file that --save wrote.")
    private String modelFile = "";

    @Option(
            names = {"--pass", "--pass-through"},
            paramLabel = "COLS",
            description = "Columns to copy in front, such as an id or the target.")
    private List<String> passed = new ArrayList<>();

    @Option(
            names = "--strict",
            description = "Fail, and write nothing, if a row has an unseen level or cannot be scored.")
    private boolean strict;

    @Option(names = "--raw", description = "Write text as it came, even if a spreadsheet would run it as a formula.")
    private boolean raw;

    @Mixin
    private DataSource data = new DataSource();

    @Mixin
    private ThreadsOption threads = new ThreadsOption();

    /** Writes the rows to {@code out}, and anything to say about the model to {@code err}. */
    abstract CsvExport.Outcome apply(Model model, CsvExport export, PrintWriter out, PrintWriter err);

    @Override
    public final Integer call() {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter err = spec.commandLine().getErr();
        Model model = strict ? load().strict() : load();
        Execution execution = threads.execution();
        CsvExport.Outcome outcome;
        // Redrawing in place would garble the rows if they go to the terminal too.
        try (ProgressLine progress = new ProgressLine(err, false, System::nanoTime)) {
            CsvExport export = CsvExport.of(data.table(execution))
                    .withPass(Words.list(String.join(",", passed)))
                    .withRaw(raw)
                    .withExecution(execution.withProgress(progress));
            outcome = apply(model, export, out, err);
        }
        out.flush();
        outcome.warnings().forEach(warning -> err.println("Warning: " + Escape.terminal(warning)));
        return 0;
    }

    private Model load() {
        if (data.name().toLowerCase(Locale.ROOT).endsWith(".json")
                && !modelFile.toLowerCase(Locale.ROOT).endsWith(".json")) {
            throw new InvalidInputException(
                    "The model comes before the data: %s %s %s", spec.name(), data.name(), modelFile);
        }
        return Model.load(Path.of(modelFile));
    }
}
