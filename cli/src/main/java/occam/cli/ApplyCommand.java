package occam.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.option.Option;
import occam.core.option.OptionTable;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.datasets.ReadOptions;
import occam.pipeline.model.CsvExport;
import occam.pipeline.model.Model;

/** What predict and transform share: a saved model and a table in, CSV out. */
abstract class ApplyCommand extends Subcommand {
    private static final OptionTable SHARED = new OptionTable();
    private static final Option<List<String>> PASS = SHARED.add(Topic.COMMON, "pass COLS", Syntax.names(), List.of())
            .meaning("Columns to copy in front, such as an id or the target");
    private static final Option<List<String>> PASS_THROUGH = SHARED.add(
                    Topic.HIDDEN, "pass-through COLS", Syntax.names(), List.of())
            .meaning("The same as --pass");
    private static final Option<Boolean> STRICT = SHARED.flag(Topic.COMMON, "strict")
            .meaning("Fail, and write nothing, if a row has an unseen level or cannot be scored");
    private static final Option<Boolean> RAW = SHARED.flag(Topic.OUTPUT, "raw")
            .meaning("Write text as it came, even if a spreadsheet would run it as a formula");

    ApplyCommand(String description, String example, Option<?>... own) {
        super(description, "%nExample:  " + example);
        parameter("MODEL", "1", "A file that --save wrote.");
        options.addAll(List.of(own));
        options.addAll(SHARED.all());
        DataSource.declare(this);
    }

    /** Writes the rows and anything to say about the model, and returns the warnings. */
    abstract List<String> apply(Model model, CsvExport export, Invocation call);

    @Override
    final int run(Invocation call) {
        String file = call.parameter(0);
        DataSource data = new DataSource(call.parameter(1), call.over(ReadOptions.DEFAULTS));
        if (isJson(data.data()) && !isJson(file)) {
            throw new InvalidInputException(
                    "The model comes before the data: occam %s %s %s", call.command(), data.data(), file);
        }
        Model model = Model.load(Path.of(file));
        List<String> warnings;
        // Redrawing in place would garble the rows if they go to the terminal too.
        try (ProgressLine progress = new ProgressLine(call.err(), false, System::nanoTime)) {
            CsvExport export = CsvExport.of(data.open(call.execution()))
                    .withPass(Stream.concat(call.get(PASS).stream(), call.get(PASS_THROUGH).stream())
                            .toList())
                    .withRaw(call.get(RAW))
                    .withExecution(call.execution().withProgress(progress));
            warnings = apply(call.get(STRICT) ? model.strict() : model, export, call);
        }
        call.out().flush();
        call.warn(warnings);
        return 0;
    }

    private static boolean isJson(String file) {
        return file.toLowerCase(Locale.ROOT).endsWith(".json");
    }
}
