package occam.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import occam.core.option.Option;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** One command: what help says of it, the options that it takes, and what it does. */
abstract class Subcommand {
    final CommandSpec spec = CommandSpec.create();
    final List<Option<?>> options = new ArrayList<>();

    Subcommand(String description, String... footer) {
        spec.usageMessage().description(description).footer(footer).abbreviateSynopsis(true);
    }

    /** Runs it, and returns the exit status. */
    abstract int run(Invocation call) throws IOException;

    /** Adds the next parameter, whose arity is 1, or 0..1 if it may be left out. */
    final void parameter(String label, String arity, String help) {
        spec.addPositional(PositionalParamSpec.builder()
                .index(Integer.toString(spec.positionalParameters().size()))
                .arity(arity)
                .required(arity.equals("1"))
                .type(String.class)
                .paramLabel(label)
                .description(help)
                .build());
    }
}
