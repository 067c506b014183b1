package occam.pipeline.format;

import java.util.List;
import occam.core.InvalidInputException;
import occam.core.data.Layout;
import occam.core.linalg.Matrix;
import occam.core.predict.LinearPosterior;
import occam.core.predict.LinearPredictor;
import occam.core.predict.LowRankPosterior;
import occam.core.predict.NoisyPredictor;
import occam.core.predict.PooledPredictor;
import occam.core.predict.Predictor;
import occam.multilevel.gate.GatedPredictor;

/** A "predictor" in a model file. */
public final class PredictorFormat {
    private final Places places;
    private final GateFormat gates;
    private final NoiseFormat noises;

    /** Takes the layout that gives the columns and roles their names. */
    public PredictorFormat(Layout layout) {
        this.places = new Places(layout);
        this.gates = new GateFormat(places);
        this.noises = new NoiseFormat(places);
    }

    /** Returns one of Occam's own predictors as JSON. */
    public JsonOut write(Predictor predictor) {
        if (predictor instanceof LinearPosterior linear) {
            return regression("linear", linear)
                    .put("scale", linear.scale())
                    .put("degreesOfFreedom", linear.degreesOfFreedom());
        }
        if (predictor instanceof LowRankPosterior wide) {
            return regression("low-rank", wide)
                    .put("diagonal", wide.diagonal())
                    .put("directions", wide.directions())
                    .put("core", wide.core());
        }
        if (predictor instanceof PooledPredictor pooled) {
            return typed("average").put("weights", pooled.weights()).put("models", write(pooled.predictors()));
        }
        if (predictor instanceof NoisyPredictor noisy) {
            return typed("structured-noise")
                    .put("noise", noises.write(noisy.noise()))
                    .put("weights", noisy.weights())
                    .put("models", write(noisy.models()));
        }
        if (predictor instanceof GatedPredictor gated) {
            return typed("blocks").put("gate", gates.write(gated.gate())).put("blocks", write(gated.blocks()));
        }
        throw new InvalidInputException(
                "Only Occam's own predictors can be saved, not %s.",
                predictor.getClass().getName());
    }

    /** Reads what {@link #write} gave. */
    public Predictor read(JsonIn json) {
        return switch (json.get("type").text()) {
            case "average" ->
                new PooledPredictor(
                        json.get("weights").vector(), json.get("models").list(this::read));
            case "structured-noise" -> noisy(json);
            case "blocks" ->
                new GatedPredictor(
                        gates.read(json.get("gate")), json.get("blocks").list(this::read));
            default -> regression(json);
        };
    }

    private static JsonOut typed(String type) {
        return new JsonOut().put("type", type);
    }

    private List<JsonOut> write(List<? extends Predictor> predictors) {
        return predictors.stream().map(this::write).toList();
    }

    private JsonOut regression(String type, LinearPredictor model) {
        return typed(type)
                .put("columns", places.columnNames(model.columns()))
                .put("centre", model.centre())
                .put("mean", model.mean())
                .put("noiseVariance", model.noiseVariance());
    }

    private LinearPredictor regression(JsonIn json) {
        return switch (json.get("type").text()) {
            case "linear" -> linear(json);
            case "low-rank" -> lowRank(json);
            default -> throw json.get("type").unknown();
        };
    }

    private LinearPredictor linear(JsonIn json) {
        List<Integer> columns = json.get("columns").list(places::column);
        int size = columns.size() + 1;
        Matrix scale = json.get("scale").sized(size).matrix(size);
        for (int i = 0; i < size; i++) {
            if (scale.get(i, i) < 0) {
                throw json.get("scale").problem("holds a negative variance");
            }
        }
        return new LinearPosterior(
                columns,
                json.get("centre").sized(size - 1).vector(),
                json.get("mean").sized(size).vector(),
                scale,
                json.get("noiseVariance").positive(),
                json.get("degreesOfFreedom").positiveOrInfinite());
    }

    private LinearPredictor lowRank(JsonIn json) {
        List<Integer> columns = json.get("columns").increasing(places::column);
        int size = columns.size() + 1;
        Matrix directions = json.get("directions").matrix(size);
        return new LowRankPosterior(
                columns,
                json.get("centre").sized(size - 1).vector(),
                json.get("mean").sized(size).vector(),
                json.get("diagonal").sized(size).vector(),
                directions,
                json.get("core").sized(directions.rows()).matrix(directions.rows()),
                json.get("noiseVariance").positive());
    }

    private Predictor noisy(JsonIn json) {
        List<LinearPredictor> models = json.get("models").list(this::regression);
        List<Integer> used =
                models.stream().flatMap(model -> model.columns().stream()).toList();
        return new NoisyPredictor(
                noises.read(json.get("noise"), used), json.get("weights").vector(), models);
    }
}
