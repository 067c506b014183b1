package occam.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints a completion script, written from the commands' own options. */
@Command(
        description = "Print a script that completes commands and options in bash or zsh.",
        footer = {"", "To use it in this shell:  source <(./occam completion)"})
final class CompletionCommand implements Runnable {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        // DATA may name a file or a data set, so picocli sees text and would turn off the completion of file names.
        String script = AutoComplete.bash("occam", Commands.all()).replace("compopt +o default", "compopt -o default");
        spec.commandLine().getOut().print(script);
    }
}
