package occam.experiments;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Seeds;
import occam.core.Words;
import occam.experiments.method.Method;

/**
 * Methods to compare on data sets. Read one from a spec, or build it:
 *
 * <pre>{@code
 * Results results = Experiment.titled("Diabetes")
 *         .withData(Data.bundled("diabetes"))
 *         .withMethod("select")
 *         .withMethod("mine", new MyMethod())
 *         .run(Path.of("out"), Execution.DEFAULTS);
 * }</pre>
 *
 * @param title heads the report
 * @param seed decides the samples, the folds and every random search
 * @param data the data sets
 * @param methods the methods
 * @param splits for data sets that have none of their own
 * @param metrics what to measure in each fold
 * @param findings what to report from fits to all the rows
 * @param reference the method that the others are tested against; if empty, the first
 */
public record Experiment(
        String title,
        long seed,
        List<Data> data,
        List<Contender> methods,
        Splits splits,
        List<Metric> metrics,
        List<Finding> findings,
        Optional<String> reference) {
    /** The most fits in one experiment. */
    public static final int MAX_CELLS = 1_000_000;

    /** Each data set gets those of them that suit its target. */
    static final List<Metric> USUAL_METRICS = Stream.concat(
                    EnumSet.range(Metric.RMSE, Metric.RECALL).stream(), Stream.of(Metric.STABILITY, Metric.TIME))
            .toList();

    /** Copies the lists and checks that names are distinct. Methods for different data sets may share one. */
    public Experiment {
        data = List.copyOf(data);
        methods = List.copyOf(methods);
        metrics = metrics.stream().distinct().toList();
        findings = findings.stream().distinct().toList();
        requireDistinct("data sets", data.stream().map(Data::name));
        for (Data set : data) {
            requireDistinct(
                    "methods",
                    methods.stream().filter(method -> method.runsOn(set.name())).map(Contender::name));
        }
    }

    /** Starts an experiment with five folds and the usual metrics of forecasts and selections. */
    public static Experiment titled(String title) {
        return new Experiment(
                title,
                Seeds.DEFAULT,
                List.of(),
                List.of(),
                Splits.DEFAULTS,
                USUAL_METRICS,
                List.of(),
                Optional.empty());
    }

    /** Reads a YAML spec. Files that it names are found from the spec's own folder. */
    public static Experiment read(Path spec) {
        return read(spec, Methods.DEFAULTS);
    }

    /** Reads a YAML spec that may name these methods. */
    public static Experiment read(Path spec, Methods known) {
        return SpecReader.read(spec, known);
    }

    /** Returns a copy with this seed. */
    public Experiment withSeed(long value) {
        return new Experiment(title, value, data, methods, splits, metrics, findings, reference);
    }

    /** Returns a copy with one more data set. */
    public Experiment withData(Data set) {
        return new Experiment(title, seed, plus(data, set), methods, splits, metrics, findings, reference);
    }

    /** Returns a copy with one more built-in method, such as {@code select} or {@code lasso}. */
    public Experiment withMethod(String name) {
        return withMethod(name, Methods.DEFAULTS.named(name));
    }

    /** Returns a copy with one more method. */
    public Experiment withMethod(String name, Method method) {
        return withMethod(Contender.of(name, method));
    }

    /** Returns a copy with one more method. */
    public Experiment withMethod(Contender method) {
        return new Experiment(title, seed, data, plus(methods, method), splits, metrics, findings, reference);
    }

    /** Returns a copy with these splits. */
    public Experiment withSplits(Splits scheme) {
        return new Experiment(title, seed, data, methods, scheme, metrics, findings, reference);
    }

    /** Returns a copy that measures these and no others. */
    public Experiment withMetrics(Metric... wanted) {
        return new Experiment(title, seed, data, methods, splits, List.of(wanted), findings, reference);
    }

    /** Returns a copy that also fits all the rows, and reports these. */
    public Experiment withFindings(Finding... wanted) {
        return new Experiment(title, seed, data, methods, splits, metrics, List.of(wanted), reference);
    }

    /** Returns a copy that tests the other methods against this one, which must have been added. */
    public Experiment withReference(String method) {
        String name = Words.resolve(
                "method",
                method,
                methods.stream().map(Contender::name).distinct().toList());
        return new Experiment(title, seed, data, methods, splits, metrics, findings, Optional.of(name));
    }

    /** Reads the data and checks it against every method and split, without fitting. Returns the number of fits. */
    public int check(Execution execution) {
        return Plan.of(this, execution).cells().size();
    }

    /** Runs the experiment and writes nothing. */
    public Results run(Execution execution) {
        return Plan.of(this, execution).run(Map.of(), (cell, outcome) -> {}, execution);
    }

    /**
     * Runs the experiment and writes its results to a folder. If the folder holds an unfinished run of the same
     * experiment on the same data, this finishes it.
     *
     * @throws InvalidInputException if the folder holds another experiment, or files that would be overwritten
     */
    public Results run(Path folder, Execution execution) {
        return OutputFolder.run(Plan.of(this, execution), folder, false, execution);
    }

    /** As {@link #run(Path, Execution)}, but first deletes the files that an earlier experiment wrote there. */
    public Results restart(Path folder, Execution execution) {
        return OutputFolder.run(Plan.of(this, execution), folder, true, execution);
    }

    private static <T> List<T> plus(List<T> list, T item) {
        return Stream.concat(list.stream(), Stream.of(item)).toList();
    }

    private static void requireDistinct(String what, Stream<String> names) {
        Set<String> seen = new HashSet<>();
        names.forEach(name -> {
            if (!seen.add(name)) {
                throw new InvalidInputException("Two %s are both called \"%s\". Give one another name.", what, name);
            }
        });
    }
}
