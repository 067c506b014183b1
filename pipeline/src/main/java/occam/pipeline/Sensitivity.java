package occam.pipeline;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import occam.core.family.Family;
import occam.core.fit.WeightPrior;
import occam.selection.ForcedEffect;
import occam.selection.GPrior;
import occam.selection.ModelAverage;
import occam.selection.ModelPrior;
import occam.selection.SearchReport;
import occam.selection.SelectOptions;
import occam.selection.Stages;

/**
 * How inclusion probabilities move when the priors change.
 *
 * @param cases one analysis for each pair of a g and a model prior
 */
public record Sensitivity(List<Case> cases) {
    /** The choices of g that are tried unless others are given. */
    public static final List<GPrior> USUAL_G =
            List.of(GPrior.AUTO, GPrior.UNIT_INFORMATION, GPrior.BRIC, GPrior.HYPER_G);

    /**
     * One analysis of the grid.
     *
     * @param g its choice of g
     * @param modelPrior its prior over subsets
     * @param selected its best model's features
     * @param inclusion its inclusion probabilities
     * @param search how accurate they are
     * @param effects those of the forced features, by column
     */
    public record Case(
            GPrior g,
            ModelPrior modelPrior,
            List<String> selected,
            Map<String, Double> inclusion,
            SearchReport search,
            Map<String, ForcedEffect> effects) {}

    /** Copies the list. */
    public Sensitivity {
        cases = List.copyOf(cases);
    }

    /**
     * Returns the model priors that are tried unless others are given: the default and the uniform prior or, where
     * half the features would nearly saturate the rows, the default and one that expects five features.
     */
    public static List<ModelPrior> usualModelPriors(ModelAverage average) {
        int features = average.inclusion().size() - average.forced().size();
        boolean scarce = features >= average.rows() && features > 10;
        return List.of(ModelPrior.BETA_BINOMIAL, scarce ? ModelPrior.expectedSize(5) : ModelPrior.UNIFORM);
    }

    static Sensitivity over(List<GPrior> gs, List<ModelPrior> modelPriors, Stages run) {
        ModelAverage own = run.search().average();
        SelectOptions options = own.options();
        List<Case> cases = new ArrayList<>();
        for (ModelPrior prior : modelPriors) {
            for (GPrior g : gs.equals(USUAL_G) ? usualG(options) : gs) {
                SelectOptions changed = options.withG(g).withModelPrior(prior);
                SelectOptions asked = !g.equals(GPrior.AUTO)
                        ? changed.withoutMinG()
                        : options.isTextbook() ? changed : changed.without(SelectOptions.G);
                ModelAverage average =
                        asked.equals(options) ? own : run.search().again(asked);
                List<String> selected = average.best().features();
                cases.add(new Case(g, prior, selected, average.inclusion(), average.search(), run.effects(asked)));
            }
        }
        return new Sensitivity(cases);
    }

    /** Only Zellner's A has a g, and only its closed form can integrate g out. */
    private static List<GPrior> usualG(SelectOptions options) {
        if (!options.weightPrior().equals(WeightPrior.ZELLNER)) {
            return List.of(GPrior.AUTO);
        }
        return USUAL_G.stream()
                .filter(g -> (options.hasClosedForm() && options.family().orElse(Family.GAUSSIAN) == Family.GAUSSIAN)
                        || !g.equals(GPrior.HYPER_G))
                .toList();
    }

    /** Returns the lowest, highest and mean inclusion probability of a feature over the grid. */
    public DoubleSummaryStatistics range(String feature) {
        return cases.stream()
                .mapToDouble(analysis -> analysis.inclusion().getOrDefault(feature, 0.0))
                .summaryStatistics();
    }
}
