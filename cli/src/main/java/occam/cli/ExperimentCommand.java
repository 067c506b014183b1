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
import java.util.concurrent.Callable;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Progress;
import occam.experiments.Experiment;
import occam.experiments.Methods;
import occam.experiments.Results;
import occam.report.format.Escape;
import occam.report.format.Numbers;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(description = "Run the experiment in a YAML spec, and write its results, tables, figures and report.")
final class ExperimentCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(paramLabel = "SPEC", description = "A YAML file, such as examples/experiments/quick.yaml.")
    private Path spec = Path.of("");

    @Option(names = "--out", paramLabel = "DIR", description = "Where results go. An unfinished run there is resumed.")
    private @Nullable Path out;

    @Option(names = "--restart", description = "Delete an earlier experiment's files from DIR and start afresh.")
    private boolean restart;

    @Option(names = "--check", description = "Check the spec and the data, count the fits and stop.")
    private boolean check;

    @Option(names = "--classpath", paramLabel = "PATH", description = "Jars or folders with methods of your own.")
    private String classpath = "";

    @Option(names = "--quiet", description = "Print no progress or tables, only warnings.")
    private boolean quiet;

    @Mixin
    private ThreadsOption threads = new ThreadsOption();

    @Override
    public Integer call() throws IOException {
        if (out == null && !check) {
            throw new InvalidInputException("Name a folder for the results with --out.");
        }
        Execution execution = threads.execution();
        try (URLClassLoader classes = new URLClassLoader(urls(), getClass().getClassLoader())) {
            Experiment experiment = Experiment.read(spec, Methods.DEFAULTS.withClassLoader(classes));
            if (check || out == null) {
                String fits = Numbers.count(experiment.check(execution), "fit");
                command.commandLine().getOut().println("The spec and its data are sound. It has " + fits + ".");
                return 0;
            }
            return print(run(experiment, out, execution), out);
        }
    }

    private Results run(Experiment experiment, Path folder, Execution execution) {
        try (ProgressLine progress = new ProgressLine(command.commandLine().getErr())) {
            Execution watched = execution.withProgress(quiet ? Progress.NONE : progress);
            return restart ? experiment.restart(folder, watched) : experiment.run(folder, watched);
        }
    }

    private int print(Results results, Path folder) {
        PrintWriter err = command.commandLine().getErr();
        results.warnings().forEach(warning -> err.println("Warning: " + Escape.terminal(warning)));
        err.flush();
        if (!quiet) {
            PrintWriter text = command.commandLine().getOut();
            results.tables().forEach(table -> text.println(table.toText()));
            text.println(Numbers.count(results.cells(), "fit")
                    + (results.resumed() > 0 ? ", " + Numbers.count(results.resumed()) + " from an earlier run" : "")
                    + (results.failures() > 0 ? ", " + Numbers.count(results.failures()) + " failed" : "")
                    + ". Open " + Escape.terminal(folder.resolve("report.html").toString()));
        }
        return results.failures() == results.cells() ? Failures.FAILED : 0;
    }

    private URL[] urls() throws IOException {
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
