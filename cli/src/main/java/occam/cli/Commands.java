package occam.cli;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The commands by name. */
final class Commands {
    static final List<String> NAMES = List.of(
            "select", "fit", "compare", "partition", "predict", "transform", "experiment", "datasets", "completion");

    private static final int HELP_WIDTH = 100;
    private static final int OPTION_WIDTH = 28;

    /** Picocli subtracts orders to compare them, so the largest int would overflow. */
    private static final int LAST = 1000;

    private Commands() {}

    /** Returns one command, ready to parse the arguments that follow its name. */
    static CommandLine one(String name) {
        CommandLine command = parser(name);
        command.getCommandSpec().name("occam " + name);
        return command;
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
            occam.addSubcommand(name, parser(name));
        }
        return occam;
    }

    private static CommandLine parser(String name) {
        CommandLine command = new CommandLine(create(name));
        command.getCommandSpec().addOption(help());
        command.getCommandSpec().usageMessage().abbreviateSynopsis(true);
        return configured(command);
    }

    /** The JVM loads a class when its case first runs, so a command does not pay for the others. */
    private static Object create(String name) {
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
                .order(LAST)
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
}
