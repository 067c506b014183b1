package occam.pipeline;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import occam.core.Execution;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.Census;
import occam.core.encoding.Encoding;
import occam.core.encoding.TableDesign;
import occam.core.predict.Predictor;
import occam.pipeline.model.Model;
import occam.pipeline.model.Provenance;

/**
 * One analysis of a problem while it runs: {@link #start} it, read it as a {@link Design}, then take its {@link
 * #summary} and {@link #model}. It is for one thread.
 */
public final class Job implements Design {
    private static final double NANOS = 1e9;

    private final Problem problem;
    private final long started = System.nanoTime();
    private final TableDesign design;
    private long readNanos;

    private Job(Problem problem, List<Role> roles, Collection<String> alsoFeatures, boolean intercept) {
        this.problem = problem;
        this.design = Encoding.learn(
                problem.table(),
                problem.target(),
                roles,
                alsoFeatures,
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
        return new Job(problem, roles, alsoFeatures, intercept);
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

    /** Stops the clock, and adds the analysis's own warnings to those about the table. */
    public Summary summary(List<String> warnings) {
        return Summary.of(
                design.census(problem.execution()),
                warnings,
                readNanos / NANOS,
                (System.nanoTime() - started - readNanos) / NANOS);
    }

    /**
     * Returns the model that applies a predictor to rows like the table's.
     *
     * @param command select, fit, compare or partition
     * @param options the analysis's options as they describe themselves, the seed among them
     */
    public Model model(String command, Map<String, String> options, Predictor predictor) {
        Census census = design.census(problem.execution());
        return Model.of(encoding(), predictor, provenance(command, problem.describe(), options, census));
    }

    static Provenance provenance(
            String command, Map<String, String> reading, Map<String, String> analysis, Census census) {
        Map<String, String> all = new LinkedHashMap<>(reading);
        all.putAll(analysis);
        return Provenance.of(command, all, census.rows(), census.dataHash());
    }
}
