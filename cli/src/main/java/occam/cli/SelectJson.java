package occam.cli;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import occam.core.Words;
import occam.pipeline.Selection;
import occam.pipeline.Sensitivity;
import occam.pipeline.format.JsonOut;
import occam.report.text.SelectionDetails;
import occam.selection.Coefficient;
import occam.selection.ForcedEffect;
import occam.selection.Influence;
import occam.selection.ModelAverage;
import occam.selection.NoiseChoice;
import occam.selection.PriorInclusion;
import occam.selection.RankedModel;
import occam.selection.SearchReport;

/** A selection for scripts. */
final class SelectJson {
    private SelectJson() {}

    static JsonOut of(Selection selection) {
        ModelAverage average = selection.average();
        Map<String, Coefficient> coefficients = selection.shapes().besides(average.coefficients());
        JsonOut json = new JsonOut()
                .put("selected", selection.selected())
                .put("relevant", selection.relevant().orElse(null))
                .put(
                        "sets",
                        selection.sets().stream()
                                .map(set -> new JsonOut()
                                        .put("features", set.features())
                                        .put("probability", set.probability()))
                                .toList())
                .put("medianModel", selection.shapes().besides(average.medianModel()))
                .put("inclusion", selection.inclusion())
                .put("columnInclusion", selection.columnInclusion())
                .put("curves", curves(selection))
                .put(
                        "shapes",
                        selection.shapes().names().stream()
                                .map(name -> new JsonOut()
                                        .put("term", name)
                                        .put("columns", selection.shapes().columnsOf(name))
                                        .put("inclusion", average.inclusion().get(name)))
                                .toList())
                .put("intercept", average.intercept())
                .put("coefMean", each(coefficients, Coefficient::mean))
                .put("coefSd", each(coefficients, Coefficient::sd))
                .put("coefMeanIfIncluded", each(coefficients, Coefficient::meanIfIncluded))
                .put("coefSdIfIncluded", each(coefficients, Coefficient::sdIfIncluded))
                .put("topModels", models(selection.topModels()))
                .put("sizePosterior", average.sizePosterior())
                .put(
                        "substitutes",
                        average.substitutes().stream()
                                .map(set -> new JsonOut()
                                        .put("features", set.features())
                                        .put("needed", set.needed())
                                        .put("probability", set.probability()))
                                .toList())
                .put("modelPrior", average.modelPrior().toString())
                .put("search", search(average.search()));
        json.put("weightPrior", average.options().weightPrior().toString());
        selection
                .noise()
                .ifPresent(noise -> json.put("noisePrecision", noise.precision())
                        .put("noise", FitCommand.noise(average.options().noise(), noise)));
        if (selection.noise().isEmpty() || selection.noiseChoice().isPresent()) {
            json.put(
                    "noise",
                    selection
                            .noiseChoice()
                            .map(SelectJson::noise)
                            .orElseGet(() -> noise(selection.dependence().toString(), selection.noiseParameters())));
        }
        selection.response().ifPresent(response -> FamilyJson.add(json, selection, response));
        json.put("setAside", selection.setAside())
                .put("copies", selection.copies())
                .put("leaks", selection.leaks())
                .put("effects", effects(selection.effects()));
        json.put(
                "decisions",
                selection.decisions().stream()
                        .map(decision -> new JsonOut()
                                .put("stage", Words.spelling(decision.stage()))
                                .put("choice", decision.choice())
                                .put("reason", decision.reason()))
                        .toList());
        if (average.options().namesModelPrior()) {
            withPrior(json, average.priorInclusion());
        }
        if (!selection.standardScales().isEmpty()) {
            json.put("standardScale", selection.standardScales());
        }
        selection.influence().ifPresent(rows -> json.put("influence", influence(rows)));
        selection.sensitivity().ifPresent(grid -> json.put("sensitivity", sensitivity(grid)));
        return json;
    }

    static JsonOut withDetails(JsonOut json, Selection selection) {
        ModelAverage average = selection.average();
        JsonOut intervals = new JsonOut();
        JsonOut positive = new JsonOut();
        for (SelectionDetails.Estimate estimate : SelectionDetails.estimates(selection)) {
            intervals.put(
                    estimate.column(),
                    List.of(estimate.interval().lower(), estimate.interval().upper()));
            positive.put(estimate.column(), estimate.positive());
        }
        if (!average.options().namesModelPrior()) {
            withPrior(json, average.priorInclusion());
        }
        average.sizePrior().ifPresent(prior -> json.put("sizePrior", prior));
        return json.put("coefInterval", intervals)
                .put("positiveIfIncluded", positive)
                .put("occamsWindow", models(average.occamsWindow(SelectionDetails.WINDOW_RATIO)))
                .put(
                        "jointness",
                        SelectionDetails.pairs(selection).stream()
                                .map(SelectJson::pair)
                                .toList())
                .put("rSquared", average.rSquared())
                .put("gainInRSquared", average.gainInRSquared());
    }

    private static JsonOut influence(Influence influence) {
        JsonOut removals = new JsonOut();
        influence
                .removals()
                .forEach((feature, removal) -> removals.put(
                        feature,
                        new JsonOut()
                                .put("without", removal.name())
                                .put("inclusion", removal.inclusion())
                                .put("change", removal.change())));
        return new JsonOut()
                .put("by", influence.by().orElse("rows"))
                .put("possible", influence.possible())
                .put("weighed", influence.weighed())
                .put("features", removals);
    }

    private static void withPrior(JsonOut json, PriorInclusion prior) {
        json.put("priorInclusion", prior.probabilities()).put("priorInclusionError", prior.error());
    }

    private static JsonOut noise(NoiseChoice choice) {
        return noise(choice.form(), choice.parameters())
                .put("logBayesFactor", choice.logBayesFactor())
                .put("reason", choice.reason());
    }

    static JsonOut noise(String form, Map<String, Double> parameters) {
        JsonOut json = new JsonOut().put("form", form);
        parameters.forEach(json::put);
        return json;
    }

    private static JsonOut each(Map<String, Coefficient> coefficients, ToDoubleFunction<Coefficient> value) {
        JsonOut json = new JsonOut();
        coefficients.forEach((column, coefficient) -> json.put(column, value.applyAsDouble(coefficient)));
        return json;
    }

    private static JsonOut curves(Selection selection) {
        JsonOut json = new JsonOut();
        selection
                .curvature()
                .forEach((name, form) -> json.put(
                        name,
                        new JsonOut()
                                .put("out", form.out())
                                .put("straight", form.straight())
                                .put("curved", form.curved())));
        return json;
    }

    private static List<JsonOut> models(List<RankedModel> models) {
        return models.stream()
                .map(model -> new JsonOut()
                        .put("features", model.features())
                        .put("logBayesFactor", model.logBayesFactor())
                        .put("probability", model.probability()))
                .toList();
    }

    private static JsonOut search(SearchReport search) {
        return new JsonOut()
                .put("method", search.method())
                .put("models", search.models())
                .put("error", search.error())
                .put("accuracy", search.accuracy())
                .put("shapes", search.shapes())
                .put("converged", search.converged())
                .put("rankingProven", search.rankingProven());
    }

    private static JsonOut pair(SelectionDetails.Pair pair) {
        return new JsonOut()
                .put("features", List.of(pair.first(), pair.second()))
                .put("both", pair.jointness().both())
                .put("either", pair.jointness().either())
                .put("correlation", pair.jointness().correlation());
    }

    private static List<JsonOut> sensitivity(Sensitivity grid) {
        return grid.cases().stream()
                .map(analysis -> new JsonOut()
                        .put("g", analysis.g().toString())
                        .put("modelPrior", analysis.modelPrior().toString())
                        .put("selected", analysis.selected())
                        .put("inclusion", analysis.inclusion())
                        .put("search", search(analysis.search()))
                        .put("effects", effects(analysis.effects())))
                .toList();
    }

    private static JsonOut effects(Map<String, ForcedEffect> effects) {
        JsonOut json = new JsonOut();
        effects.forEach((column, effect) -> json.put(
                column,
                new JsonOut()
                        .put("mean", effect.mean())
                        .put("sd", effect.sd())
                        .put("lower", effect.interval().lower())
                        .put("upper", effect.interval().upper())));
        return json;
    }
}
