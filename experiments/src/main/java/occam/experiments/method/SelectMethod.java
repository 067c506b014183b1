package occam.experiments.method;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import occam.core.Words;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.pipeline.model.Keep;
import occam.pipeline.model.Model;
import occam.selection.ModelAverage;
import occam.selection.RankedModel;
import occam.selection.SelectOptions;

/** {@code select}, whose {@code keep} rule decides which features count as selected. */
record SelectMethod(SelectOptions options, Use use, Keep keep) implements Method {
    @Override
    public List<String> optionNames() {
        return Options.names(SelectOptions.optionNames(), "use", "keep");
    }

    @Override
    public Method with(String option, String text) {
        return switch (Words.resolve("option", option, optionNames())) {
            case "use" -> new SelectMethod(options, Use.parse(text), keep);
            case "keep" -> new SelectMethod(options, use, Keep.parse(text));
            default -> new SelectMethod(options.with(option, text).read(Options::matrix), use, keep);
        };
    }

    /** Each entry of a list of groups is a group, unless the entries are single features. */
    @Override
    public Method with(String option, List<String> texts) {
        boolean groups = option.equals("group") && texts.stream().anyMatch(text -> text.contains(","));
        return with(option, String.join(groups ? ";" : ",", texts));
    }

    @Override
    public Map<String, String> describe() {
        return Options.describe(options.describe(), Map.of("use", use, "keep", keep));
    }

    @Override
    public List<Role> roles() {
        return options.noise().roles();
    }

    @Override
    public List<String> featureRoles() {
        return Options.featureRoles(List.of(options.noise()));
    }

    @Override
    public void check(Layout layout) {
        options.always().forEach(layout::term);
        options.groups().forEach(group -> group.forEach(layout::term));
        options.priorInclusion().keySet().forEach(layout::term);
    }

    @Override
    public Fitted fit(Problem training, long seed) {
        Selection selection = Occam.select(training, options.withSeed(seed));
        Model model = selection.model().keep(keep);
        if (use == Use.AVERAGE) {
            return new FittedModel(model, selection.warnings(), () -> coefficients(selection), () -> models(selection));
        }
        ModelAverage average = selection.average();
        return new FittedModel(
                model.best().withScores(List.of()),
                selection.warnings(),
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
