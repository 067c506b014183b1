package occam.pipeline.model;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import occam.core.data.Layout;
import occam.core.fit.FitOptions;
import occam.core.fit.Noise;
import occam.core.linalg.Matrix;
import occam.core.linalg.Vector;
import occam.core.predict.LowRankPosterior;
import occam.core.table.MemoryTable;
import occam.multilevel.PartitionOptions;
import occam.pipeline.CompareOptions;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.selection.SelectOptions;

/** A small model of every kind that can be saved. */
final class Kinds {
    private static final int ROWS = 48;

    private Kinds() {}

    static Map<String, Supplier<Model>> all() {
        Problem all = Problem.of(table(), "price");
        Problem few = all.withFeatures("area", "garden");
        SelectOptions select = SelectOptions.DEFAULTS.with("stored", "3");
        Map<String, Supplier<Model>> kinds = new TreeMap<>();
        kinds.put("select", () -> Occam.select(all.withIgnore("floor"), select).model());
        Problem rich = all.with("missing", "impute")
                .with("numeric", "sold")
                .with("interactions", "area:garden")
                .with("powers", "area:2");
        kinds.put(
                "select-products",
                () -> Occam.select(rich, select.with("always", "floor,sold,area:garden,area,garden,area^2"))
                        .model());
        kinds.put(
                "select-ar1",
                () -> Occam.select(few, select.with("noise", "ar1")).model());
        kinds.put(
                "fit",
                () -> Occam.fit(all.with("min-level-rows", "1"), FitOptions.DEFAULTS)
                        .model());
        kinds.put(
                "fit-no-intercept",
                () -> Occam.fit(few, FitOptions.DEFAULTS.with("no-intercept", "true"))
                        .model());
        for (String noise : List.of(
                "weights:area",
                "groups:garden",
                "variance:area",
                "robust",
                "ar1",
                "clusters:district",
                "kernel:area,sold")) {
            kinds.put(
                    "fit-" + noise.split(":", -1)[0],
                    () -> Occam.fit(few, FitOptions.DEFAULTS.with("noise", noise))
                            .model());
        }
        Noise given = Noise.matrix(Matrix.tabulate(ROWS, ROWS, (i, j) -> Math.pow(0.3, Math.abs(i - j))));
        kinds.put(
                "fit-matrix",
                () -> Occam.fit(few, FitOptions.DEFAULTS.withNoise(given)).model());
        kinds.put("fit-low-rank", Kinds::lowRank);
        CompareOptions compare = CompareOptions.DEFAULTS
                .with("weight-prior", "scalar")
                .with("noise", "scalar")
                .with("noise", "robust")
                .with("noise", "ar1");
        kinds.put("compare", () -> Occam.compare(few, compare).model());
        PartitionOptions two = PartitionOptions.DEFAULTS.with("blocks", "2").with("top", "2");
        kinds.put("partition-rows", () -> Occam.partition(regimes(), two).model());
        for (String by : List.of("order:sold", "groups:district", "tree")) {

            kinds.put(
                    "partition-" + by.split(":", -1)[0],
                    () -> Occam.partition(few, two.with("by", by)).model());
        }
        return kinds;
    }

    /** Homes with two rare districts, gaps in the floor, and noise that drifts. */
    private static MemoryTable table() {
        MemoryTable homes = Homes.table(ROWS, 1);
        String[] district = homes.labels("district");
        district[5] = "docks";
        district[9] = "airport";
        double[] floor = homes.numbers("floor");
        floor[3] = Double.NaN;
        double[] price = homes.numbers("price");
        Arrays.setAll(price, i -> price[i] + 70 * Math.sin(i / 5.0) + (i == 20 ? 200 : 0));
        return MemoryTable.builder()
                .numbers("area", homes.numbers("area"))
                .labels("district", district)
                .labels("garden", homes.labels("garden"))
                .numbers("floor", floor)
                .dates(
                        "sold",
                        Arrays.stream(homes.labels("sold"))
                                .map(LocalDate::parse)
                                .toArray(LocalDate[]::new))
                .numbers("price", price)
                .build();
    }

    /** Two lines, of which larger homes more often follow the second. */
    private static Problem regimes() {
        Random random = new Random(1);
        double[] area = Homes.table(2 * ROWS, 1).numbers("area");
        double[] price = Arrays.stream(area)
                .map(a -> (a + 15 * random.nextGaussian() > 90 ? 600 - a : 2 * a) + 5 * random.nextGaussian())
                .toArray();
        return Problem.of(
                MemoryTable.builder()
                        .numbers("area", area)
                        .numbers("price", price)
                        .build(),
                "price");
    }

    /** A fit takes this form only with hundreds of features, so a small one is made up. */
    private static Model lowRank() {
        LowRankPosterior posterior = new LowRankPosterior(
                List.of(0, 1),
                Vector.of(90, 2.5),
                Vector.of(290, 3, -1),
                Vector.of(4, 1, 2),
                Matrix.ofRows(new double[][] {{0, 0.6, 0.8}}),
                Matrix.ofRows(new double[][] {{-0.9}}),
                100);
        return Model.of(
                Layout.numeric("price", List.of("area", "floor")), posterior, Provenance.of("fit", Map.of(), 2, ""));
    }
}
