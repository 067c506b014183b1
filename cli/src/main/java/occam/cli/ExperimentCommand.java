package occam.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Progress;
import occam.core.option.Option;
import occam.core.option.OptionTable;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.experiments.Experiment;
import occam.experiments.Methods;
import occam.experiments.Results;
import occam.report.format.Escape;
import occam.report.format.Numbers;

/** {@code occam experiment}. */
final class ExperimentCommand extends Subcommand {
    private static final OptionTable OWN = new OptionTable(Invocation.THREADS);
    private static final Option<String> OUT = OWN.add(Topic.COMMON, "out DIR", Syntax.text(), null)
            .meaning("Where results go. An unfinished run there is resumed");
    private static final Option<Boolean> RESTART =
            OWN.flag(Topic.COMMON, "restart").meaning("Delete an earlier experiment's files from DIR and start afresh");
    private static final Option<Boolean> CHECK =
            OWN.flag(Topic.COMMON, "check").meaning("Check the spec and the data, count the fits and stop");
    private static final Option<String> CLASSPATH = OWN.add(Topic.COMMON, "classpath PATH", Syntax.text(), "")
            .meaning("Jars or folders with methods of your own");
    private static final Option<Boolean> RUN_COMMANDS =
            OWN.flag(Topic.COMMON, "run-commands").meaning("Let the spec run outside programs as methods");
    private static final Option<Boolean> QUIET =
            OWN.flag(Topic.OUTPUT, "quiet").meaning("Print no progress or tables, only warnings");

    ExperimentCommand() {
        super("Run the experiment in a YAML spec, and write its results, tables, figures and report.");
        parameter("SPEC", "1", "A YAML file, such as examples/experiments/quick.yaml.");
        options.addAll(OWN.all());
    }

    @Override
    int run(Invocation call) throws IOException {
        if (!call.has(OUT) && !call.get(CHECK)) {
            throw new InvalidInputException("Name a folder for the results with --out.");
        }
        try (URLClassLoader classes =
                new URLClassLoader(urls(call.get(CLASSPATH)), getClass().getClassLoader())) {
            // A check runs no method.
            Methods known = Methods.DEFAULTS
                    .withClassLoader(classes)
                    .withRunCommands(call.get(RUN_COMMANDS) || call.get(CHECK));
            Experiment experiment = Experiment.read(Path.of(call.parameter(0)), known);
            if (call.get(CHECK)) {
                String fits = Numbers.count(experiment.check(call.execution()), "fit");
                call.out().println("The spec and its data are sound. It has " + fits + ".");
                return 0;
            }
            return run(experiment, Path.of(call.get(OUT)), call);
        }
    }

    private static int run(Experiment experiment, Path folder, Invocation call) {
        Results results;
        try (ProgressLine progress = new ProgressLine(call.err())) {
            Execution watched = call.execution().withProgress(call.get(QUIET) ? Progress.NONE : progress);
            results = call.get(RESTART) ? experiment.restart(folder, watched) : experiment.run(folder, watched);
        }
        call.warn(results.warnings());
        if (!call.get(QUIET)) {
            PrintWriter text = call.out();
            results.tables().forEach(table -> text.println(table.toText()));
            text.println(Numbers.count(results.cells(), "fit")
                    + (results.resumed() > 0 ? ", " + Numbers.count(results.resumed()) + " from an earlier run" : "")
                    + (results.failures() > 0 ? ", " + Numbers.count(results.failures()) + " failed" : "")
                    + ". Open " + Escape.terminal(folder.resolve("report.html").toString()));
        }
        return results.failures() == results.cells() ? Failures.FAILED : 0;
    }

    private static URL[] urls(String classpath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : classpath.isEmpty() ? new String[0] : classpath.split(File.pathSeparator, -1)) {
            if (!Files.exists(Path.of(entry))) {
                throw new InvalidInputException("There is no jar or folder \"%s\" for --classpath.", entry);
            }
            urls.add(Path.of(entry).toUri().toURL());
        }
        return urls.toArray(URL[]::new);
    }
}
