package occam.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import occam.core.option.Option;
import picocli.CommandLine.Model.PositionalParamSpec;

/** One command: what help says of it, the options that it takes, and what it does. */
abstract class Subcommand {
    final String description;
    final List<String> footer = new ArrayList<>();
    final List<PositionalParamSpec> parameters = new ArrayList<>();
    final List<Option<?>> options = new ArrayList<>();

    Subcommand(String description) {
        this.description = description;
    }

    /** Runs it, and returns the exit status. */
    abstract int run(Invocation call) throws IOException;

    /** Adds the next parameter, whose arity is 1, or 0..1 if it may be left out. */
    final void parameter(String label, String arity, String help) {
        parameters.add(PositionalParamSpec.builder()
                .index(Integer.toString(parameters.size()))
                .arity(arity)
                .required(arity.equals("1"))
                .type(String.class)
                .paramLabel(label)
                .description(help)
                .build());
    }
}
