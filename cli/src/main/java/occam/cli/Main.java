package occam.cli;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.pipeline.model.Provenance;

/** Runs one command. The exit status is 0 when done, 2 for bad usage or input and 1 for anything else. */
public final class Main {
    private static final int BUFFER_CHARS = 1 << 16;

    private Main() {}

    /** Runs the command that the arguments name, and exits. */
    public static void main(String[] arguments) {
        System.exit(run(new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err), arguments));
    }

    /** Runs a command with UTF-8 output on the given streams, and returns its exit status. */
    public static int run(OutputStream stdout, OutputStream stderr, String... arguments) {
        PrintWriter out = new PrintWriter(new BufferedWriter(
                new OutputStreamWriter(new StrictOutput(stdout), StandardCharsets.UTF_8), BUFFER_CHARS));
        PrintWriter err = new PrintWriter(stderr, true, StandardCharsets.UTF_8);
        try {
            requireLegible(arguments);
            int status = dispatch(List.of(arguments), out, err);
            out.flush();
            return status;
        } catch (IOException | RuntimeException | VirtualMachineError failure) {
            return Failures.report(failure, err);
        } finally {
            err.flush();
        }
    }

    /** Java decodes arguments as the locale says, and puts U+FFFD for each byte that it cannot. */
    private static void requireLegible(String... arguments) {
        for (String argument : arguments) {
            if (argument.indexOf('\uFFFD') >= 0 && !Failures.localeHint().isEmpty()) {
                throw new InvalidInputException("Some characters of \"%s\" were lost.", argument);
            }
        }
    }

    private static int dispatch(List<String> arguments, PrintWriter out, PrintWriter err) throws IOException {
        if (arguments.isEmpty()) {
            Commands.all().usage(err);
            return Failures.BAD_INPUT;
        }
        String first = arguments.get(0);
        if (first.equals("--version") || first.equals("-V")) {
            out.println("occam " + Provenance.currentVersion());
            return 0;
        }
        List<String> rest = arguments.subList(1, arguments.size());
        if (!List.of("--help", "-h", "help").contains(first)) {
            return Commands.run(Words.resolve("command", first, Commands.NAMES), rest, out, err);
        }
        if (!rest.isEmpty()) {
            return dispatch(List.of(rest.get(0), "--help"), out, err);
        }
        Commands.all().usage(out);
        return 0;
    }
}
