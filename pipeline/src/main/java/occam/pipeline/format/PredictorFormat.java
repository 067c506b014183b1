package occam.pipeline.format;

import java.util.List;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.linalg.Matrix;
import occam.core.predict.LinearPosterior;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.multilevel.gate.GatedPredictor;

/** A "predictor" in a model file. */
public final class PredictorFormat {
    private final Places places;
    private final GateFormat gates;

    /** Takes the layout that gives the columns and roles their names. */
    public PredictorFormat(Layout layout) {
        this.places = new Places(layout);
        this.gates = new GateFormat(places);
    }

    /** Returns one of Occam's own predictors as JSON. */
    public JsonOut write(Predictor predictor) {
        JsonOut json = new JsonOut();
        if (predictor instanceof LinearPosterior linear) {
            return json.put("type", "linear")
                    .put("columns", places.columnNames(linear.columns()))
                    .put("centre", linear.centre())
                    .put("mean", linear.mean())
                    .put("scale", linear.scale())
                    .put("noiseVariance", linear.noiseVariance())
                    .put("degreesOfFreedom", linear.degreesOfFreedom());
        }
        if (predictor instanceof PooledPredictor pooled) {
            return json.put("type", "average")
                    .put("weights", pooled.weights())
                    .put("models", write(pooled.predictors()));
        }
        if (predictor instanceof GatedPredictor gated) {
            return json.put("type", "blocks")
                    .put("gate", gates.write(gated.gate()))
                    .put("blocks", write(gated.blocks()));
        }
        throw new InvalidInputException(
                "Only Occam's own predictors can be saved, not %s.",
                predictor.getClass().getName());
    }

    /** Reads what {@link #write} gave. */
    public Predictor read(JsonIn json) {
        return switch (json.get("type").text()) {
            case "linear" -> linear(json);
            case "average" ->
                new PooledPredictor(
                        json.get("weights").vector(), json.get("models").list(this::read));
            case "blocks" ->
                new GatedPredictor(
                        gates.read(json.get("gate")), json.get("blocks").list(this::read));
            default -> throw json.get("type").unknown();
        };
    }

    private List<JsonOut> write(List<Predictor> predictors) {
        return predictors.stream().map(this::write).toList();
    }

    private LinearPosterior linear(JsonIn json) {
        JsonIn degreesOfFreedom = json.get("degreesOfFreedom");
        if (degreesOfFreedom.numberOrInfinity() <= 0) {
            throw degreesOfFreedom.problem("should be above 0");
        }
        return new LinearPosterior(
                json.get("columns").list(places::column),
                json.get("centre").vector(),
                json.get("mean").vector(),
                scale(json.get("scale")),
                json.get("noiseVariance").number(),
                degreesOfFreedom.numberOrInfinity());
    }

    private static Matrix scale(JsonIn json) {
        Matrix scale = json.matrix();
        for (int i = 0; i < Math.min(scale.rows(), scale.columns()); i++) {
            if (scale.get(i, i) < 0) {
                throw json.problem("holds a negative variance");
            }
        }
        return scale;
    }
}
