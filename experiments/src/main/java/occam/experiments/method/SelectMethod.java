package occam.experiments.method;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.data.Layout;
import occam.core.fit.Noise;
import occam.core.option.Option;
import occam.core.option.Syntax;
import occam.core.option.Topic;
import occam.pipeline.ModelUse;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import occam.selection.ModelAverage;
import occam.selection.RankedModel;
import occam.selection.SelectOptions;

/** {@code select}, whose {@code keep} rule decides which features count as selected. */
final class SelectMethod extends CommandMethod<SelectOptions> {
    static final Option<Keep> KEEP = new Option<>(
            Topic.OUTPUT, "keep RULE", Syntax.of(Keep::parse), Keep.BEST, "Which features count as selected");

    SelectMethod(SelectOptions options, Map<Option<?>, String> extras) {
        super(options, extras);
    }

    @Override
    Method create(SelectOptions changed, Map<Option<?>, String> changedExtras) {
        return new SelectMethod(changed.read(CommandMethod::matrix), changedExtras);
    }

    @Override
    List<Noise> noises() {
        return List.of(options.noise());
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
        if (extra(ModelUse.OPTION) == ModelUse.AVERAGE) {
            return new FittedModel(
                    model, selection.summary().warnings(), () -> coefficients(selection), () -> models(selection));
        }
        ModelAverage average = selection.average();
        return new FittedModel(
                model.best().withScores(List.of()),
                selection.summary().warnings(),
                () -> FittedModel.means(average.layout(), average.posterior(selection.selected())::coefficient),
                Map::of);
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
                    model.features().isEmpty() ? "(none)" : String.join(", ", model.features()), model.probability());
        }
        return models;
    }
}
