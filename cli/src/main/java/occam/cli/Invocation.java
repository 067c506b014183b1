package occam.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import occam.core.Execution;
import occam.core.option.Option;
import occam.core.option.Options;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.report.format.Escape;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** What the user typed after a command's name, and where the answer goes. */
record Invocation(String command, ParseResult parsed, PrintWriter out, PrintWriter err) {
    static final Option<Integer> THREADS = new Option<>(Topic.SEARCH, "threads N", Syntax.count(1), null)
            .meaning("Threads to use (default: all cores)");

    /** Returns a parameter by its position, or "" if it was left out. */
    String parameter(int position) {
        return parsed.matchedPositionalValue(position, "");
    }

    boolean has(Option<?> option) {
        return parsed.hasMatchedOption(option.flag());
    }

    /** Returns the option's value, if it was given. */
    <T> Optional<T> find(Option<T> option) {
        return has(option) ? Optional.of(option.parse(option.join(texts(option)))) : Optional.empty();
    }

    Optional<Path> path(Option<String> option) {
        return find(option).map(Path::of);
    }

    /** Returns the value of an option that has a default. */
    <T> T get(Option<T> option) {
        return find(option).or(option::usual).orElseThrow();
    }

    /** Returns the defaults with those of their options that were given. */
    <S extends Options<S>> S over(S defaults) {
        S options = defaults;
        for (Option<?> option : defaults.declared()) {
            options = has(option) ? options.with(option.name(), texts(option)) : options;
        }
        return options;
    }

    Execution execution() {
        return find(THREADS).map(Execution.DEFAULTS::withThreads).orElse(Execution.DEFAULTS);
    }

    void warn(List<String> warnings) {
        warnings.forEach(warning -> err.println("Warning: " + Escape.terminal(warning)));
        err.flush();
    }

    private List<String> texts(Option<?> option) {
        OptionSpec spec = parsed.matchedOption(option.flag());
        return option.repeats() ? spec.stringValues() : List.of(spec.getValue().toString());
    }
}
