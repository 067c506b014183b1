package occam.cli;

import picocli.AutoComplete;

/** Prints a completion script, written from the commands' own options. */
final class CompletionCommand extends Subcommand {
    CompletionCommand() {
        super("Print a script that completes commands and options in bash or zsh.");
        footer.add("%nTo use it in this shell:  source <(./occam completion)");
    }

    @Override
    int run(Invocation call) {
        // DATA may name a file or a data set, so picocli sees text and would turn off the completion of file names.
        call.out()
                .print(AutoComplete.bash("occam", Commands.all()).replace("compopt +o default", "compopt -o default"));
        return 0;
    }
}
