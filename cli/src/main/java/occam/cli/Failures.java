package occam.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.concurrent.CancellationException;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.report.format.Escape;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ended a command into one message and an exit status. */
final class Failures {

    static final int FAILED = 1;
    static final int BAD_INPUT = 2;

    private Failures() {}

    static int report(Throwable thrown, PrintWriter err) {
        Throwable failure = unwrapped(thrown);
        if (failure instanceof StrictOutput.Failure output && output.isClosedPipe()) {
            return 0;
        }
        String message = message(failure);
        boolean garbled = failure instanceof InvalidPathException
                || (message + System.getProperty("user.dir")).indexOf('\uFFFD') >= 0;
        err.println("Error: " + Escape.terminal(message) + (garbled ? localeHint() : ""));
        if (Boolean.getBoolean("occam.trace")) {
            thrown.printStackTrace(err);
        }
        boolean badInput = failure instanceof InvalidInputException
                || failure instanceof ParameterException
                || failure instanceof InvalidPathException;
        return badInput ? BAD_INPUT : FAILED;
    }

    /** Returns what to do if the locale allows only ASCII in arguments and file names, or else "". */
    static String localeHint() {
        return "ANSI_X3.4-1968".equals(System.getProperty("sun.jnu.encoding"))
                ? " The locale (C or POSIX) allows only ASCII in names. Run with LC_ALL=C.UTF-8."
                : "";
    }

    private static Throwable unwrapped(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof InvalidInputException || cause instanceof OutOfMemoryError) {
                return cause;
            }
        }
        return thrown;
    }

    private static String message(Throwable failure) {
        if (failure instanceof ParameterException usage) {
            return usageMessage(usage);
        }
        if (failure instanceof InvalidInputException || failure instanceof CancellationException) {
            return InvalidInputException.flagMessage(failure);
        }
        if (failure instanceof InvalidPathException path) {
            return "\"" + path.getInput() + "\" cannot be a file's name here: " + path.getReason() + ".";
        }
        if (failure instanceof OutOfMemoryError) {
            return "Out of memory in a heap of " + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MB. Allow more, as in JAVA_OPTS=-Xmx8g, or use fewer rows or features.";
        }
        if (failure instanceof UncheckedIOException || failure instanceof IOException) {
            return "Reading or writing failed: " + failure.getMessage();
        }
        return "Occam failed unexpectedly (" + failure + "). JAVA_OPTS=-Doccam.trace=true shows where.";
    }

    private static String usageMessage(ParameterException usage) {
        String command = usage.getCommandLine().getCommandName();
        String help = " See \"" + command + " --help\".";
        if (!(usage instanceof UnmatchedArgumentException unmatched)
                || unmatched.getUnmatched().isEmpty()) {
            return usage.getMessage() + "." + help;
        }
        String typed = unmatched.getUnmatched().get(0);
        if (!typed.startsWith("-")) {
            return "Did not expect \"" + typed + "\". Join a list with commas, and quote a name with spaces." + help;
        }
        String option = typed.split("=", 2)[0];
        // The nearest spelling among ours would mislead someone who uses another tool's name.
        String remedy = switch (option.replace('_', '-')) {
            case "--weight", "--weights", "--sample-weight" ->
                "Weigh the rows with --noise weights:COL, or with --noise counts:COL if each stands for so many.";
            case "--class-weight", "--class-weights" ->
                "Classes need no balancing, since forecasts are probabilities. To weigh rows all the same, use --noise weights:COL.";
            case "--cluster", "--clusters" -> "Allow for clusters with --noise clusters:COL.";
            case "--exposure" -> "Give a count's exposure with --offset COL --log COL.";
            default -> "";
        };
        if (!remedy.isEmpty()) {
            return "There is no option \"" + option + "\". " + remedy;
        }
        List<String> known =
                List.copyOf(usage.getCommandLine().getCommandSpec().optionsMap().keySet());
        try {
            String meant = known.stream()
                    .filter(name -> name.startsWith(option))
                    .findFirst()
                    .orElseGet(() -> Words.resolve("option", option, known));
            return "There is no option \"" + option + "\". Did you mean \"" + meant + "\"?";
        } catch (InvalidInputException nearest) {
            return InvalidInputException.flagMessage(nearest) + help;
        }
    }
}
