package occam.pipeline.format;

import java.util.List;
import occam.multilevel.gate.Gate;
import occam.multilevel.gate.LevelGate;
import occam.multilevel.gate.OrderGate;
import occam.multilevel.gate.SoftmaxGate;
import occam.multilevel.gate.TreeGate;

/** The "gate" of a multilevel predictor in a model file. */
final class GateFormat {
    private final Places places;

    GateFormat(Places places) {
        this.places = places;
    }

    JsonOut write(Gate gate) {
        JsonOut json = new JsonOut();
        if (gate instanceof SoftmaxGate softmax) {
            return json.put("type", "softmax")
                    .put("columns", places.columnNames(softmax.columns()))
                    .put("centre", softmax.centre())
                    .put("weights", softmax.weights());
        }
        if (gate instanceof OrderGate order) {
            return json.put("type", "order")
                    .put("role", places.roleName(order.role()))
                    .put("lastBefore", order.lastBefore())
                    .put("firstAfter", order.firstAfter());
        }
        if (gate instanceof LevelGate levels) {
            return json.put("type", "levels")
                    .put("role", places.roleName(levels.role()))
                    .put("blockOfLevel", levels.blockOfLevel())
                    .put("unseen", levels.unseen());
        }
        List<List<JsonOut>> leaves = ((TreeGate) gate)
                .leaves().stream()
                        .map(leaf -> leaf.stream().map(this::write).toList())
                        .toList();
        return json.put("type", "tree").put("leaves", leaves);
    }

    Gate read(JsonIn json) {
        return switch (json.get("type").text()) {
            case "softmax" ->
                new SoftmaxGate(
                        json.get("columns").list(places::column),
                        json.get("centre").vector(),
                        json.get("weights").matrix(json.get("centre").vector().size() + 1));
            case "order" ->
                new OrderGate(
                        places.role(json.get("role")),
                        json.get("lastBefore").vector(),
                        json.get("firstAfter").vector());
            case "levels" ->
                new LevelGate(
                        places.role(json.get("role")),
                        json.get("blockOfLevel").list(JsonIn::integer),
                        json.get("unseen").vector(JsonIn::probability));
            case "tree" -> new TreeGate(json.get("leaves").list(leaf -> leaf.list(this::condition)));
            default -> throw json.get("type").unknown();
        };
    }

    private JsonOut write(TreeGate.Condition condition) {
        return new JsonOut()
                .put("column", places.columnName(condition.column()))
                .put("threshold", condition.threshold())
                .put("above", condition.above());
    }

    private TreeGate.Condition condition(JsonIn json) {
        return new TreeGate.Condition(
                places.column(json.get("column")),
                json.get("threshold").number(),
                json.get("above").flag());
    }
}
