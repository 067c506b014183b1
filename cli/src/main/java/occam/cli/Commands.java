package occam.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import occam.core.option.Option;
import occam.core.option.Topic;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParseResult;

/** The commands by name. */
final class Commands {
    static final List<String> NAMES = List.of(
            "select", "fit", "compare", "partition", "predict", "transform", "experiment", "datasets", "completion");

    private static final int HELP_WIDTH = 100;
    private static final int OPTION_WIDTH = 28;

    private Commands() {}

    /** Runs a command on the arguments that follow its name. */
    static int run(String name, List<String> arguments, PrintWriter out, PrintWriter err) throws IOException {
        Subcommand command = create(name);
        CommandLine parser = parser("occam " + name, command);
        ParseResult parsed = parser.parseArgs(arguments.toArray(String[]::new));
        if (!parsed.isUsageHelpRequested()) {
            return command.run(new Invocation(name, parsed, out, err));
        }
        parser.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, help -> byTopic(help, command));
        parser.usage(out);
        return 0;
    }

    /** Returns the root command with every other beneath it, for help and shell completion. */
    static CommandLine all() {
        CommandSpec root = CommandSpec.create().name("occam");
        root.addOption(help());
        root.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Print the version.")
                .build());
        root.usageMessage()
                .customSynopsis("occam COMMAND [OPTIONS]")
                .description("Which features matter, and how sure can I be? Linear regression by Bayesian evidence.")
                .footer("", "Start with \"occam select uscrime\". \"occam COMMAND --help\" lists a command's options.");
        CommandLine occam = configured(new CommandLine(root));
        for (String name : NAMES) {
            occam.addSubcommand(name, parser(name, create(name)));
        }
        return occam;
    }

    private static CommandLine parser(String name, Subcommand command) {
        CommandSpec spec = command.spec.name(name).addOption(help());
        for (Option<?> option : command.options) {
            OptionSpec.Builder builder = OptionSpec.builder(option.flag())
                    .description(option.help().replace("%", "%%"))
                    .hidden(option.topic() == Topic.HIDDEN);
            if (!option.label().isEmpty()) {
                builder.paramLabel(option.label()).arity("1").type(option.repeats() ? String[].class : String.class);
            }
            spec.addOption(builder.build());
        }
        return configured(new CommandLine(spec));
    }

    private static String byTopic(CommandLine.Help help, Subcommand command) {
        StringBuilder text = new StringBuilder();
        for (Topic topic : Topic.values()) {
            List<OptionSpec> listed = command.options.stream()
                    .filter(option -> option.topic() == topic && topic != Topic.HIDDEN)
                    .map(option -> help.commandSpec().findOption(option.flag()))
                    .toList();
            if (!listed.isEmpty()) {
                text.append(help.createHeading("%n%s:%n", topic.heading()))
                        .append(help.optionListExcludingGroups(listed));
            }
        }
        return text.toString();
    }

    /** The JVM loads a class when its case first runs, so a command does not pay for the others. */
    private static Subcommand create(String name) {
        return switch (name) {
            case "select" -> new SelectCommand();
            case "fit" -> new FitCommand();
            case "compare" -> new CompareCommand();
            case "partition" -> new PartitionCommand();
            case "predict" -> new PredictCommand();
            case "transform" -> new TransformCommand();
            case "experiment" -> new ExperimentCommand();
            case "datasets" -> new DatasetsCommand();
            case "completion" -> new CompletionCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static OptionSpec help() {
        return OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Print this help.")
                .build();
    }

    /** An argument such as {@code @home} or {@code ${price}} may be a column's name, so it stays as typed. */
    private static CommandLine configured(CommandLine command) {
        command.getCommandSpec().usageMessage().sortOptions(false);
        return command.setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setUsageHelpWidth(HELP_WIDTH)
                .setUsageHelpLongOptionsMaxWidth(OPTION_WIDTH);
    }

    /** Prints a completion script, written from the commands' own options. */
    private static final class CompletionCommand extends Subcommand {
        CompletionCommand() {
            super(
                    "Print a script that completes commands and options in bash or zsh.",
                    "%nTo use it in this shell:  eval \"$(./occam completion)\"");
        }

        @Override
        int run(Invocation call) {
            // DATA may name a file or a data set, so picocli sees text and would turn off the completion of file names.
            call.out().print(AutoComplete.bash("occam", all()).replace("compopt +o default", "compopt -o default"));
            return 0;
        }
    }
}
