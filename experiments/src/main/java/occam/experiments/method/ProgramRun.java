package occam.experiments.method;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.cells.Csv;
import occam.core.table.MemoryTable;
import occam.core.table.Table;
import occam.pipeline.Problem;

/** One run of an outside program. Its processes and files go when it is closed, or when Java is stopped. */
final class ProgramRun implements AutoCloseable {
    private static final int LONGEST_ERROR = 1000;

    private final Path scratch = Files.createTempDirectory("occam-fit");
    private final File out = scratch.resolve("out").toFile();
    private final File err = scratch.resolve("err").toFile();
    private final Thread onExit = new Thread(this::clear);
    private volatile List<ProcessHandle> started = List.of();

    ProgramRun() throws IOException {
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    /** Returns the file of what the program printed, given these features of the training and the test rows. */
    File output(Program program, Problem training, Table test, List<String> features, long seed) throws IOException {
        List<String> all = new ArrayList<>(features);
        all.add(training.target());
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(program.command()));
        builder.command().add(write("train.csv", MemoryTable.copyOf(training.table()), all));
        builder.command().add(write("test.csv", MemoryTable.copyOf(test), features));
        builder.command().add(training.target());
        builder.environment().put("OCCAM_SEED", Long.toString(seed >>> 33)); // R's seeds have 31 bits
        builder.directory(program.folder().toFile()).redirectOutput(out).redirectError(err);
        Process process = builder.start();
        started = List.of(process.toHandle());
        process.getOutputStream().close();
        for (long start = System.nanoTime(); process.isAlive(); LockSupport.parkNanos(5_000_000)) {
            training.execution().checkCancelled();
            if (out.length() + err.length() > 100_000_000) {
                throw failure("was stopped after printing 100 MB");
            } else if ((System.nanoTime() - start) / 1e9 > program.seconds()) {
                throw failure("was stopped at its time-limit of " + Words.spelling(program.seconds()) + " s");
            }
        }
        if (process.exitValue() != 0) {
            throw failure("ended with status " + process.exitValue());
        }
        return out;
    }

    /** Keeps the end of the error stream, without the scratch folder's name, which differs between runs. */
    private InvalidInputException failure(String what) throws IOException {
        String said = new String(Files.readAllBytes(err.toPath()), StandardCharsets.UTF_8).strip();
        said = said.replace(scratch + File.separator, "");
        said = said.substring(Math.max(0, said.length() - LONGEST_ERROR));
        return new InvalidInputException("The program %s%s", what, said.isEmpty() ? "." : ": " + said);
    }

    private String write(String file, MemoryTable rows, List<String> names) throws IOException {
        var columns = names.stream().map(rows::labels).toList();
        List<String> lines = new ArrayList<>(List.of(line(names.stream())));
        for (int row = 0; row < rows.size(); row++) {
            int i = row;
            lines.add(line(columns.stream().map(cells -> cells[i] == null ? "NA" : cells[i])));
        }
        return Files.write(scratch.resolve(file), lines).toString();
    }

    private static String line(Stream<String> cells) {
        return String.join(",", cells.map(Csv::rawField).toList());
    }

    @Override
    public void close() {
        clear();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }

    private void clear() {
        started.stream()
                .filter(ProcessHandle::isAlive)
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                .forEach(ProcessHandle::destroyForcibly);
        Stream.of("train.csv", "test.csv", "out", "err", "").forEach(name -> new File(scratch.toFile(), name).delete());
    }
}
