package occam.experiments.method;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.fit.FitOptions;
import occam.core.option.Option;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.core.probability.Distribution;
import occam.core.table.MemoryTable;
import occam.multilevel.BlockCountScore;
import occam.multilevel.PartitionOptions;
import occam.pipeline.CompareOptions;
import occam.pipeline.Comparison;
import occam.pipeline.ModelUse;
import occam.pipeline.Occam;
import occam.pipeline.Partitioning;
import occam.pipeline.Problem;
import occam.pipeline.Regression;
import occam.pipeline.Selection;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import occam.selection.RankedModel;
import occam.selection.SelectOptions;

/** Occam's analyses as methods. Each takes the options of its command, but gets its seed from the experiment. */
public final class OccamMethods {
    /** Averages over subsets of the features. */
    public static final Method SELECT =
            new SelectMethod(SelectOptions.DEFAULTS, Map.of(ModelUse.OPTION, "average", SelectMethod.KEEP, "best"));

    /** Fits one regression with its hyperparameters chosen by the evidence; by default Bayesian ridge. */
    public static final Method FIT = new FitMethod(FitOptions.DEFAULTS, Map.of());

    /** Pools hypotheses about the weights and the noise, or named sets of features. */
    public static final Method COMPARE = new CompareMethod(CompareOptions.DEFAULTS, Map.of(ModelUse.OPTION, "average"));

    /** Splits the rows into blocks, each with a regression of its own. */
    public static final Method PARTITION =
            new PartitionMethod(PartitionOptions.DEFAULTS, Map.of(ModelUse.OPTION, "average"));

    private OccamMethods() {}

    /** {@code select}, whose {@code keep} rule decides which features count as selected. */
    private static final class SelectMethod extends CommandMethod<SelectOptions> {
        static final Option<Keep> KEEP = new Option<>(Topic.OUTPUT, "keep RULE", Syntax.of(Keep::parse), Keep.BEST)
                .meaning("Which features count as selected");

        SelectMethod(SelectOptions options, Map<Option<?>, String> extras) {
            super(options.read(CommandMethod::matrix), extras, List.of(options.noise()), SelectMethod::new);
        }

        /** Each entry of a list of groups is a group, unless the entries are single features. */
        @Override
        public Method with(String option, List<String> texts) {
            boolean oneGroup = option.equals("group") && texts.stream().noneMatch(text -> text.contains(","));
            return super.with(option, oneGroup ? List.of(String.join(",", texts)) : texts);
        }

        @Override
        public void check(Layout layout) {
            SelectOptions named = options.naming(layout.termNames());
            named.always().forEach(layout::term);
            named.groups().forEach(group -> group.forEach(layout::term));
            named.priorInclusion().keySet().forEach(layout::term);
        }

        @Override
        public Fitted fit(Problem training, long seed) {
            Selection selection = Occam.select(training, options.withSeed(seed));
            Model model = selection.model().keep(extra(KEEP));
            List<String> warnings = selection.summary().warnings();
            if (extra(ModelUse.OPTION) == ModelUse.AVERAGE) {
                List<String> columns = model.encoding().layout().columns();
                IntFunction<Distribution> pooled = j -> selection.combination(Map.of(columns.get(j), 1.0));
                return new FittedModel(
                        model, warnings, () -> coefficients(selection), pooled, () -> models(selection), List.of());
            }
            IntFunction<Distribution> best = selection.average().coefficientsIn(selection.selected());
            return new FittedModel(model.best().withScores(List.of()), warnings, best, Map.of());
        }

        private static Map<String, Double> coefficients(Selection selection) {
            Map<String, Double> means = new LinkedHashMap<>();
            selection.average().coefficients().forEach((column, coefficient) -> means.put(column, coefficient.mean()));
            return means;
        }

        private static Map<String, Double> models(Selection selection) {
            Map<String, Double> models = new LinkedHashMap<>();
            for (RankedModel model : selection.topModels()) {
                models.put(
                        model.features().isEmpty() ? "(none)" : String.join(", ", model.features()),
                        model.probability());
            }
            return models;
        }
    }

    /** {@code fit}, which selects only under a diagonal weight prior. */
    private static final class FitMethod extends CommandMethod<FitOptions> {
        FitMethod(FitOptions options, Map<Option<?>, String> extras) {
            super(options.read(CommandMethod::matrix), extras, List.of(options.noise()), FitMethod::new);
        }

        @Override
        public void check(Layout layout) {
            options.fixed().requireApplicable(options.weightPrior(), options.noise());
            options.naming(layout.termNames()).always().forEach(layout::term);
        }

        @Override
        public Fitted fit(Problem training, long seed) {
            Regression regression = Occam.fit(training, options);
            Model model = regression.model();
            IntFunction<Distribution> weights =
                    regression.response().isPresent() ? FittedModel.links(model) : regression.weights()::coefficient;
            return new FittedModel(model, regression.summary().warnings(), weights, Map.of());
        }
    }

    /** {@code compare}, whose selected features are those of the best hypothesis. */
    private static final class CompareMethod extends CommandMethod<CompareOptions> {
        CompareMethod(CompareOptions options, Map<Option<?>, String> extras) {
            super(options.read(CommandMethod::matrix), extras, options.noises(), CompareMethod::new);
        }

        @Override
        public void check(Layout layout) {
            CompareOptions named = options.naming(layout.termNames());
            named.shared().always().forEach(layout::term);
            named.sets().values().forEach(set -> set.forEach(layout::term));
        }

        @Override
        public Fitted fit(Problem training, long seed) {
            Comparison comparison = Occam.compare(training, options);
            Map<String, Double> models = new LinkedHashMap<>();
            comparison.models().forEach(model -> models.put(model.name(), model.probability()));
            return new FittedModel(
                    extra(ModelUse.OPTION).of(comparison.model()),
                    comparison.summary().warnings(),
                    extra(ModelUse.OPTION) == ModelUse.BEST
                            ? comparison.best().model().solution()::coefficient
                            : comparison::coefficient,
                    models);
        }
    }

    /** {@code partition}, whose models are the numbers of blocks. Each block has its own coefficients, so it reports none. */
    private static final class PartitionMethod extends CommandMethod<PartitionOptions> {
        PartitionMethod(PartitionOptions options, Map<Option<?>, String> extras) {
            super(options, extras, List.of(), PartitionMethod::new);
        }

        @Override
        public List<Role> roles() {
            return options.roles();
        }

        @Override
        public void check(Layout layout) {
            options.requireConsistent();
        }

        @Override
        public Fitted fit(Problem training, long seed) {
            Partitioning partitioning = Occam.partition(training, options.withSeed(seed));
            // Rows that were set aside are one more block.
            int rows = MemoryTable.copyOf(training.table()).size();
            List<Integer> blocks = new ArrayList<>(Collections.nCopies(rows, -1));
            int[] assignment = partitioning.assignment();
            for (int i = 0; i < assignment.length; i++) {
                blocks.set((int) partitioning.data().sourceRow(i), assignment[i]);
            }
            return new FittedModel(
                    extra(ModelUse.OPTION).of(partitioning.model()),
                    partitioning.summary().warnings(),
                    Map::of,
                    null,
                    () -> blockCounts(partitioning),
                    blocks);
        }

        private static Map<String, Double> blockCounts(Partitioning partitioning) {
            List<BlockCountScore> scores = partitioning.fit().scores().stream()
                    .sorted(Comparator.comparingDouble(BlockCountScore::score).reversed())
                    .toList();

            Map<String, Double> models = new LinkedHashMap<>();
            scores.forEach(score -> models.put("K = " + score.blockCount(), score.probability()));
            return models;
        }
    }
}
