package occam.pipeline;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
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
import occam.core.predict.Predictor;
import occam.pipeline.model.Model;

/**
 * One analysis of a problem while it runs: {@link #start} it, read it as a {@link Design}, then take its {@link
 * #model}. It is for one thread.
 */
public final class Job implements Design {

    private final Problem problem;
    private final long started = System.nanoTime();
    private final TableDesign design;
    private long readNanos;

    Job(Problem problem, List<Role> roles, Collection<String> alsoFeatures, Levels levels, boolean intercept) {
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
        return intake().model(command, options, predictor);
    }

    Intake intake() {
        Census census = design.census(problem.execution());
        return Intake.of(census, problem.describe(design), readNanos / Summary.NANOS, started);
    }

    /** Returns the table's columns that these features are made of: a product brings its factors. */
    static Stream<String> columnsOf(List<String> features, List<String> columns) {
        Names names = new Names("column", columns);
        return features.stream()
                .flatMap(name -> names.find(name).isPresent() ? Stream.of(name) : Arrays.stream(name.split(":")))
                .flatMap(name -> names.find(name).stream());
    }
}
