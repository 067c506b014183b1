package occam.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.Census;
import occam.core.encoding.Encoding;
import occam.core.encoding.Levels;
import occam.core.encoding.Names;
import occam.core.encoding.TableDesign;
import occam.core.fit.Noise;
import occam.core.predict.Predictor;
import occam.pipeline.model.Model;
import occam.pipeline.model.Provenance;

/**
 * One analysis of a problem while it runs: {@link #start} it, read it as a {@link Design}, then take its {@link
 * #model}. It is for one thread.
 */
public final class Job implements Design {

    private final Problem problem;
    private final long started = System.nanoTime();
    private final TableDesign design;
    private long readNanos;

    private Job(Problem problem, List<Role> roles, Collection<String> alsoFeatures, Levels levels, boolean intercept) {
        this.problem = problem;
        this.design = Encoding.learn(
                problem.table(),
                problem.target(),
                roles,
                alsoFeatures,
                levels,
                intercept,
                problem.encoding(),
                problem.execution());
        this.readNanos = System.nanoTime() - started;
    }

    /**
     * Learns the encoding and starts the clock.
     *
     * @param roles the columns that describe rows; the layout has them in this order, each column once
     * @param intercept whether the models have one
     */
    public static Job start(Problem problem, List<Role> roles, boolean intercept) {
        return start(problem, roles, List.of(), intercept);
    }

    /** Starts a job in which the columns {@code alsoFeatures} stay candidates although they have a role. */
    public static Job start(Problem problem, List<Role> roles, Collection<String> alsoFeatures, boolean intercept) {
        return new Job(problem, roles, alsoFeatures, Levels.POOLED, intercept);
    }

    /** Returns the encoding as a model keeps it, with what reading the rows added. */
    Encoding modelEncoding() {
        return design.census(problem.execution()).encoding();
    }

    /** Returns the encoding that was learnt. */
    public Encoding encoding() {
        return design.encoding();
    }

    @Override
    public Layout layout() {
        return design.layout();
    }

    @Override
    public <R> void scan(Execution execution, Function<Dataset, R> work, Consumer<R> inOrder) {
        long before = System.nanoTime();
        design.scan(execution, work, inOrder);
        readNanos += System.nanoTime() - before;
    }

    @Override
    public Map<Role, LongToDoubleFunction> lostLabels(Dataset rows, Execution execution) {
        return design.lostLabels(rows, execution);
    }

    /**
     * Returns the model that applies a predictor to rows like the table's.
     *
     * @param command select, fit, compare or partition
     * @param options the analysis's options as they describe themselves, the seed among them
     */
    public Model model(String command, Map<String, String> options, Predictor predictor) {
        return Model.of(modelEncoding(), predictor, provenance(command, options));
    }

    Provenance provenance(String command, Map<String, String> options) {
        return provenance(command, problem.describe(design), options, design.census(problem.execution()));
    }

    static Provenance provenance(
            String command, Map<String, String> reading, Map<String, String> analysis, Census census) {
        Map<String, String> all = new LinkedHashMap<>(reading);
        all.putAll(analysis);
        return Provenance.of(command, all, census.rows(), census.dataHash());
    }

    /** Starts a job whose forms of the noise read columns of their own. */
    static Job under(Problem problem, List<Noise> noises, List<String> forced, boolean intercept) {
        return under(problem, noises, List.of(), forced, Levels.POOLED, intercept);
    }

    /** Also takes further roles, and what can be done with levels. */
    static Job under(
            Problem problem,
            List<Noise> noises,
            List<Role> more,
            List<String> forced,
            Levels levels,
            boolean intercept) {

        Stream<String> read = noises.stream().flatMap(noise -> noise.featureColumns().stream());
        return new Job(
                problem,
                Stream.concat(Noise.roles(noises).stream(), more.stream()).toList(),
                Stream.concat(read, columnsOf(forced, problem.table().names())).toList(),
                levels,
                intercept);
    }

    /** Returns the table's columns that these features are made of: a product brings its factors. */
    static Stream<String> columnsOf(List<String> features, List<String> columns) {
        Names names = new Names("column", columns);
        return features.stream()
                .flatMap(name -> names.find(name).isPresent() ? Stream.of(name) : Arrays.stream(name.split(":")))
                .flatMap(name -> names.find(name).stream());
    }

    /** Stops the clock, and adds the analysis's warnings to the table's. The rows leave out those of weight 0. */
    Summary summary(long rows, List<String> warnings) {
        return summary(rows, 0, warnings);
    }

    /** The same, for an analysis that left out some rows and has said why. */
    Summary summary(long rows, long leftOut, List<String> warnings) {
        Census census = design.census(problem.execution());
        List<String> all = new ArrayList<>(census.warnings());
        all.addAll(warnings);
        if (rows + leftOut < census.rows()) {
            all.add(String.format(
                    Locale.ROOT,
                    "Left out %,d of %,d rows because their weight is 0.",
                    census.rows() - leftOut - rows,
                    census.rows()));
        }
        return new Summary(
                rows,
                census.droppedRows(),
                census.columns(),
                all,
                readNanos / Summary.NANOS,
                Summary.secondsSince(started + readNanos));
    }
}
