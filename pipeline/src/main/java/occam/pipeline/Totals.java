package occam.pipeline;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.encoding.Census;
import occam.core.encoding.Encoding;
import occam.core.encoding.Missing;
import occam.core.encoding.TableDesign;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.family.Family;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.option.Options;
import occam.core.stats.Accumulator;
import occam.core.stats.Statistics;
import occam.core.table.Table;
import occam.pipeline.format.JsonIn;
import occam.pipeline.format.RecordFormat;
import occam.pipeline.format.SavedEncoding;
import occam.selection.RunPlan;
import occam.selection.SelectOptions;
import occam.selection.Stages;

/**
 * All that selecting and fitting under scalar noise need of the batches seen so far: the encoding learnt from the
 * first, and sums whose size does not grow with the rows. It is immutable and holds on to no table. Java serialization
 * keeps it between jobs; once read back, it runs under {@link Execution#DEFAULTS}.
 */
public final class Totals implements Serializable {
    private static final long serialVersionUID = 1L;

    private final transient Recipe recipe;
    private final Statistics statistics;
    private final Census census;

    /** How the first batch was read, and so how every later one is. */
    private record Recipe(
            Encoding encoding, Missing missing, boolean intercept, Map<String, String> options, Execution execution) {}

    private Totals(Recipe recipe, Statistics statistics, Census census) {
        this.recipe = recipe;
        this.statistics = statistics;
        this.census = census;
    }

    /** Learns the encoding from a first batch, for models with an intercept, and sums its rows. */
    public static Totals of(Problem first) {
        return of(first, true);
    }

    /** Learns the encoding from a first batch, for models with or without an intercept, and sums its rows. */
    public static Totals of(Problem first, boolean intercept) {
        return first.table().withSettledTypes(() -> first.analysedBy(batch -> started(batch, intercept)));
    }

    private static Totals started(Problem first, boolean intercept) {
        Execution execution = first.execution();
        TableDesign design =
                Encoding.learn(first.table(), first.target(), List.of(), intercept, first.encoding(), execution);
        Recipe recipe = new Recipe(design.encoding(), design.missing(), intercept, first.describe(design), execution);
        return sum(recipe, design);
    }

    private static Totals sum(Recipe recipe, TableDesign design) {
        if (design.layout().width() > Statistics.MAX_WIDTH) {
            throw new InvalidInputException(
                    "Totals take at most %,d feature columns, not %,d. Analyse a table of all the rows instead.",
                    Statistics.MAX_WIDTH, design.layout().width());
        }
        return new Totals(recipe, Statistics.of(design, recipe.execution()), design.census(recipe.execution()));
    }

    /** Returns the totals with another batch's rows added. It needs the features and the target, in any order. */
    public Totals add(Table batch) {
        return merge(sum(recipe, recipe.encoding().design(batch.withMissingAsIn(recipe.options()), recipe.missing())));
    }

    /** Returns totals of no rows under the same encoding, to be filled elsewhere and merged. */
    public Totals emptied() {
        return new Totals(recipe, new Accumulator(statistics.layout()).statistics(), census.emptied());
    }

    /** Returns the totals of these rows and the other's together. */
    public Totals merge(Totals other) {
        if (!recipe.encoding().equals(other.recipe.encoding())) {
            throw new InvalidInputException(
                    "These totals were encoded with different columns, levels or means. Start both from the same"
                            + " totals, the second with emptied().");
        }
        return new Totals(recipe, statistics.merge(other.statistics), census.plus(other.census));
    }

    /** Returns how many rows have been used. */
    public long rows() {
        return statistics.rows();
    }

    /** Returns the sums. */
    public Statistics statistics() {
        return statistics;
    }

    /** Ranks and averages the subsets of the features, on all the rows so far. */
    public Selection select(SelectOptions asked) {
        requireLine(asked);
        SelectOptions options = asked.naming(recipe.encoding().inputs());
        long started = System.nanoTime();
        requireEnoughFor(options.noise(), Selection.forced(options), options.intercept());
        Stages run = Stages.of(statistics, RunPlan.of(options, recipe.execution()));
        return new Selection(run, intake(started), List.of(), Optional.empty());
    }

    /** Fits one regression to all the rows so far. */
    public Regression fit(FitOptions asked) {
        requireLine(asked);
        FitOptions options = asked.naming(recipe.encoding().inputs());
        Optional<SelectOptions> selecting = MixedRegression.selecting(options);
        if (selecting.isPresent()) {
            return select(selecting.get().withFamily(Family.GAUSSIAN)).mixed(options);
        }
        long started = System.nanoTime();
        options.fixed().requireApplicable(options.weightPrior(), options.noise());
        requireEnoughFor(options.noise(), options.always(), options.intercept());
        return Regression.of(Fit.of(statistics, options), intake(started), options, List.of());
    }

    private void requireLine(Options<?> options) {
        List<String> reasons = FamilyTarget.lineOfFlags(statistics, options);
        if (!reasons.isEmpty()) {
            throw new InvalidInputException("%s", reasons.get(0));
        }
    }

    private void requireEnoughFor(Noise noise, List<String> forced, boolean intercept) {
        census.requireEnoughRows();
        List<String> whole = Job.columnsOf(forced, recipe.encoding().inputs()).toList();
        for (Feature feature : recipe.encoding().features()) {
            if (whole.contains(feature.name())
                    && feature instanceof CategoricalFeature category
                    && !category.pooled().isEmpty()) {
                throw new InvalidInputException(
                        "\"%s\" is forced in, but these totals pooled its rare levels. Start them from a problem with min-level-rows 1.",
                        feature.name());
            }
        }
        if (!noise.equals(Noise.SCALAR)) {
            throw new InvalidInputException(
                    "Totals are enough for scalar noise only, not %s. Analyse a table of all the rows instead.", noise);
        }
        if (intercept != recipe.intercept()) {
            throw new InvalidInputException(
                    "These totals were encoded for models %s an intercept. Start from Totals.of(problem, %s).",
                    recipe.intercept() ? "with" : "without", intercept);
        }
    }

    private Intake intake(long started) {
        return Intake.of(census, recipe.options(), 0, started);
    }

    private Object writeReplace() {
        StringWriter text = new StringWriter();
        new RecordFormat(statistics.layout())
                .write(SavedEncoding.of(recipe.encoding()), SavedEncoding.class)
                .print(text);
        return new Kept(
                text.toString(),
                SavedEncoding.VERSION,
                recipe.missing(),
                recipe.intercept(),
                new LinkedHashMap<>(recipe.options()),
                statistics,
                census);
    }

    /** The encoding is as in a saved model of this version. */
    private record Kept(
            String encoding,
            int version,
            Missing missing,
            boolean intercept,
            Map<String, String> options,
            Statistics statistics,
            Census census)
            implements Serializable {
        private Object readResolve() throws IOException {
            Encoding read = SavedEncoding.read(new JsonIn(JSON.std.anyFrom(encoding), ""), version);
            return new Totals(
                    new Recipe(read, missing, intercept, options, Execution.DEFAULTS),
                    statistics,
                    census.restored(read));
        }
    }
}
