package occam.pipeline.format;

import java.util.List;
import java.util.Set;
import occam.core.linalg.Matrix;
import occam.core.predict.KernelLaw;
import occam.core.predict.NoiseLaw;
import occam.core.predict.SeenRows;

/** The "noise" of a predictor in a model file. */
final class NoiseFormat {
    private final Places places;

    NoiseFormat(Places places) {
        this.places = places;
    }

    JsonOut write(NoiseLaw law) {
        JsonOut json = new JsonOut();
        if (law instanceof NoiseLaw.Constant constant) {
            return json.put("type", "constant").put("variance", constant.variance());
        }
        if (law instanceof NoiseLaw.Weighted weighted) {
            return json.put("type", "weights")
                    .put("role", places.roleName(weighted.role()))
                    .put("meanWeight", weighted.meanWeight());
        }
        if (law instanceof NoiseLaw.Grouped grouped) {
            return json.put("type", "groups")
                    .put("role", places.roleName(grouped.role()))
                    .put("codes", grouped.codes())
                    .put("variances", grouped.variances())
                    .put("typical", grouped.typical());
        }
        if (law instanceof NoiseLaw.LogLinear linear) {
            return json.put("type", "variance")
                    .put("roles", places.roleNames(linear.roles()))
                    .put("centre", linear.centre())
                    .put("slopes", linear.slopes())
                    .put("typical", linear.typical());
        }
        if (law instanceof NoiseLaw.HeavyTailed tails) {
            return json.put("type", "robust").put("degreesOfFreedom", tails.degreesOfFreedom());
        }
        if (law instanceof NoiseLaw.Serial serial) {
            return json.put("type", "ar1").put("rho", serial.rho()).put("seen", write(serial.last()));
        }
        if (law instanceof NoiseLaw.Clustered clusters) {
            return json.put("type", "clusters")
                    .put("role", places.roleName(clusters.role()))
                    .put("rho", clusters.rho())
                    .put("codes", clusters.codes())
                    .put("sizes", clusters.sizes())
                    .put("seen", write(clusters.means()));
        }
        KernelLaw kernel = (KernelLaw) law;
        return json.put("type", "kernel")
                .put("roles", places.roleNames(kernel.roles()))
                .put("range", kernel.range())
                .put("nugget", kernel.nugget())
                .put("places", kernel.places())
                .put("seen", write(kernel.seen()));
    }

    /** Reads the noise of regressions that use these feature columns. */
    NoiseLaw read(JsonIn json, List<Integer> used) {
        return switch (json.get("type").text()) {
            case "constant" -> new NoiseLaw.Constant(json.get("variance").positive());
            case "weights" ->
                new NoiseLaw.Weighted(
                        places.role(json.get("role")), json.get("meanWeight").positive());
            case "groups" -> groups(json);
            case "variance" -> logLinear(json);
            case "robust" ->
                new NoiseLaw.HeavyTailed(json.get("degreesOfFreedom").positiveOrInfinite());
            case "ar1" -> new NoiseLaw.Serial(json.get("rho").between(-1, 1), seen(json.get("seen"), 1, used));
            case "clusters" -> clusters(json, used);
            case "kernel" -> kernel(json, used);
            default -> throw json.get("type").unknown();
        };
    }

    private NoiseLaw groups(JsonIn json) {
        List<Double> codes = json.get("codes").increasing(JsonIn::number);
        return new NoiseLaw.Grouped(
                places.role(json.get("role")),
                codes,
                json.get("variances").sized(codes.size()).vector(JsonIn::positive),
                json.get("typical").positive());
    }

    private NoiseLaw logLinear(JsonIn json) {
        List<Integer> roles = json.get("roles").list(places::role);
        return new NoiseLaw.LogLinear(
                roles,
                json.get("centre").sized(roles.size()).vector(),
                json.get("slopes").sized(roles.size()).vector(),
                json.get("typical").positive());
    }

    private NoiseLaw clusters(JsonIn json, List<Integer> used) {
        List<Double> codes = json.get("codes").increasing(JsonIn::number);
        return new NoiseLaw.Clustered(
                places.role(json.get("role")),
                json.get("rho").between(-1, 1),
                codes,
                json.get("sizes").sized(codes.size()).vector(JsonIn::positive),
                seen(json.get("seen"), codes.size(), used));
    }

    private NoiseLaw kernel(JsonIn json, List<Integer> used) {
        List<Integer> roles = json.get("roles").list(places::role);
        Matrix points = json.get("places").matrix(roles.size());
        return new KernelLaw(
                roles,
                json.get("range").positive(),
                json.get("nugget").probability(),
                points,
                seen(json.get("seen"), points.rows(), used));
    }

    private JsonOut write(SeenRows seen) {
        return new JsonOut().put("columns", places.columnNames(seen.columns())).put("values", seen.values());
    }

    private SeenRows seen(JsonIn json, int rows, List<Integer> used) {
        List<Integer> columns = json.get("columns").increasing(places::column);
        if (!Set.copyOf(columns).containsAll(used)) {
            throw json.get("columns").problem("lacks a column that the regressions use");
        }
        return new SeenRows(columns, json.get("values").sized(rows).matrix(columns.size() + 1));
    }
}
