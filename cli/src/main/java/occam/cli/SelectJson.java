package occam.cli;

import static occam.cli.AnalysisJson.byClass;
import static occam.cli.AnalysisJson.each;
import static occam.cli.AnalysisJson.ends;
import static occam.cli.AnalysisJson.noise;
import static occam.cli.AnalysisJson.putRatios;

import java.util.List;
import java.util.Map;
import occam.core.Decision;
import occam.pipeline.Curvature;
import occam.pipeline.Selection;
import occam.pipeline.Sensitivity;
import occam.pipeline.format.JsonOut;
import occam.report.text.SelectionDetails;
import occam.selection.Coefficient;
import occam.selection.ForcedEffect;
import occam.selection.FoundShapes;
import occam.selection.Influence;
import occam.selection.ModelAverage;
import occam.selection.NoiseChoice;
import occam.selection.PriorInclusion;
import occam.selection.RankedModel;
import occam.selection.SearchReport;
import occam.selection.Substitutes;

/** A selection for scripts. */
final class SelectJson {
    private SelectJson() {}

    static JsonOut of(Selection selection) {
        ModelAverage average = selection.average();
        FoundShapes shapes = selection.shapes();
        Map<String, Coefficient> coefficients = shapes.besides(average.coefficients());
        JsonOut json = new JsonOut()
                .put("selected", selection.selected())
                .put("relevant", selection.relevant().orElse(null))
                .put(
                        "sets",
                        each(selection.sets(), set -> features(set.features()).put("probability", set.probability())))
                .put("medianModel", shapes.besides(average.medianModel()))
                .put("inclusion", selection.inclusion())
                .put("columnInclusion", selection.columnInclusion())
                .put("curves", each(selection.curvature(), SelectJson::curve))
                .put("shapes", each(shapes.names(), name -> shape(name, selection)))
                .put("intercept", average.intercept())
                .put("coefMean", each(coefficients, Coefficient::mean))
                .put("coefSd", each(coefficients, Coefficient::sd))
                .put("coefMeanIfIncluded", each(coefficients, Coefficient::meanIfIncluded))
                .put("coefSdIfIncluded", each(coefficients, Coefficient::sdIfIncluded))
                .put("topModels", each(selection.topModels(), SelectJson::model))
                .put("sizePosterior", average.sizePosterior())
                .put("substitutes", each(average.substitutes(), SelectJson::substitutes))
                .put("modelPrior", average.modelPrior().toString())
                .put("search", search(average.search()))
                .put("weightPrior", average.options().weightPrior().toString());
        selection.noise().ifPresent(noise -> json.put("noisePrecision", noise.precision()));
        json.put("noise", noiseOf(selection));
        selection.response().ifPresent(response -> {
            // Each ratio is that of the models that hold its feature.
            List<Coefficient> all = List.copyOf(average.coefficients().values());
            json.put("intercept", byClass(response, average.intercepts()::get));
            putRatios(json, response, average.layout(), j -> all.get(j).meanIfIncluded(), selection.dispersion());
        });
        json.put("setAside", selection.setAside())
                .put("copies", selection.copies())
                .put("leaks", selection.leaks())
                .put("effects", each(selection.effects(), SelectJson::effect))
                .put("decisions", each(selection.decisions(), SelectJson::decision));
        if (average.options().namesModelPrior()) {
            withPrior(json, average.priorInclusion());
        }
        if (!selection.standardScales().isEmpty()) {
            json.put("standardScale", selection.standardScales());
        }
        selection.influence().ifPresent(rows -> json.put("influence", influence(rows)));
        selection.sensitivity().ifPresent(grid -> json.put("sensitivity", each(grid.cases(), SelectJson::rerun)));
        return json;
    }

    static JsonOut withDetails(JsonOut json, Selection selection) {
        ModelAverage average = selection.average();
        SelectionDetails details = new SelectionDetails(selection);
        JsonOut intervals = new JsonOut();
        JsonOut positive = new JsonOut();
        for (SelectionDetails.Estimate estimate : details.estimates()) {
            intervals.put(estimate.column(), ends(estimate.interval()));
            positive.put(estimate.column(), estimate.positive());
        }
        if (!average.options().namesModelPrior()) {
            withPrior(json, average.priorInclusion());
        }
        average.sizePrior().ifPresent(prior -> json.put("sizePrior", prior));
        return json.put("coefInterval", intervals)
                .put("positiveIfIncluded", positive)
                .put("occamsWindow", each(average.occamsWindow(SelectionDetails.WINDOW_RATIO), SelectJson::model))
                .put("jointness", each(details.pairs(), SelectJson::pair))
                .put("rSquared", average.rSquared())
                .put("gainInRSquared", average.gainInRSquared());
    }

    private static JsonOut influence(Influence influence) {
        JsonOut removals = each(
                influence.removals(),
                removal -> new JsonOut()
                        .put("without", removal.name())
                        .put("inclusion", removal.inclusion())
                        .put("change", removal.change()));
        return new JsonOut()
                .put("by", influence.by().orElse("rows"))
                .put("possible", influence.possible())
                .put("weighed", influence.weighed())
                .put("features", removals);
    }

    private static void withPrior(JsonOut json, PriorInclusion prior) {
        json.put("priorInclusion", prior.probabilities()).put("priorInclusionError", prior.error());
    }

    private static JsonOut noiseOf(Selection selection) {
        if (selection.noiseChoice().isPresent()) {
            NoiseChoice choice = selection.noiseChoice().get();
            return noise(choice.form(), choice.parameters())
                    .put("logBayesFactor", choice.logBayesFactor())
                    .put("reason", choice.reason());
        }
        return selection.noise().isPresent()
                ? noise(selection.average().options().noise(), selection.noise().get())
                : noise(selection.dependence().toString(), selection.noiseParameters());
    }

    private static JsonOut curve(Curvature form) {
        return new JsonOut()
                .put("out", form.out())
                .put("straight", form.straight())
                .put("curved", form.curved());
    }

    private static JsonOut shape(String term, Selection selection) {
        return new JsonOut()
                .put("term", term)
                .put("columns", selection.shapes().columnsOf(term))
                .put("inclusion", selection.average().inclusion().get(term));
    }

    private static JsonOut decision(Decision decision) {
        return new JsonOut()
                .put("stage", decision.stage())
                .put("choice", decision.choice())
                .put("reason", decision.reason());
    }

    private static JsonOut features(List<String> names) {
        return new JsonOut().put("features", names);
    }

    private static JsonOut substitutes(Substitutes set) {
        return features(set.features()).put("needed", set.needed()).put("probability", set.probability());
    }

    private static JsonOut model(RankedModel model) {
        return features(model.features())
                .put("logBayesFactor", model.logBayesFactor())
                .put("probability", model.probability());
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
        return features(List.of(pair.first(), pair.second()))
                .put("both", pair.jointness().both())
                .put("either", pair.jointness().either())
                .put("correlation", pair.jointness().correlation());
    }

    private static JsonOut rerun(Sensitivity.Case analysis) {
        return new JsonOut()
                .put("g", analysis.g().toString())
                .put("modelPrior", analysis.modelPrior().toString())
                .put("selected", analysis.selected())
                .put("inclusion", analysis.inclusion())
                .put("search", search(analysis.search()))
                .put("effects", each(analysis.effects(), SelectJson::effect));
    }

    private static JsonOut effect(ForcedEffect effect) {
        return new JsonOut()
                .put("mean", effect.mean())
                .put("sd", effect.sd())
                .put("lower", effect.interval().lower())
                .put("upper", effect.interval().upper());
    }
}
