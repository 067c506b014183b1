package occam.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import occam.core.Execution;
import occam.core.data.Layout;
import occam.core.data.Term;
import occam.core.linalg.Vector;
import occam.core.stats.Statistics;
import occam.selection.search.Effort;
import occam.selection.search.Outcome;
import occam.selection.search.PlainEnumeration;
import occam.selection.search.Scorer;
import occam.selection.tree.ZellnerScorer;

/** A seeded problem with a random mix of everything that a search must cope with. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record RandomProblem(double[][] x, double[] y, Layout layout, SelectOptions options) {
    private static final List<String> G_RULES =
            List.of("auto", "auto", "n", "bric", "3", "bic", "hyper-g", "zellner-siow");
    private static final List<String> MODEL_PRIORS =
            List.of("beta-binomial", "beta-binomial", "uniform", "parsimony", "bernoulli:0.8", "beta-binomial:2,5");

    public static RandomProblem of(long seed, int leastFeatures, int mostFeatures) {
        Random random = new Random(seed * 0x9e3779b97f4a7c15L);
        int features = leastFeatures + random.nextInt(mostFeatures - leastFeatures + 1);
        boolean plain = random.nextInt(3) == 0;
        List<Term> terms = new ArrayList<>();
        for (int t = 0; t < features; t++) {
            terms.add(plain ? Term.numeric("f" + t) : term(t, random));
        }
        Layout layout = new Layout("y", terms, List.of());
        int rows = new int[] {12, 25, 40, 80, 300, 3000}[random.nextInt(6)] + random.nextInt(2);
        double[][] x = correlated(rows, layout.width(), random);
        if (random.nextInt(4) == 0) {
            addDependence(x, random);
        }
        double strength = Math.pow(10, random.nextDouble() * 2 - 0.3) / Math.sqrt(rows);
        double[] weights = new double[layout.width()];
        Arrays.setAll(weights, j -> random.nextInt(3) == 0 ? strength * random.nextGaussian() : 0);
        double[] y = Problems.target(x, row -> Vector.dot(row, weights, row.length) + random.nextGaussian());
        return new RandomProblem(x, y, layout, options(features, plain, random));
    }

    /** Returns categories of few and many levels that share a level, nest or repeat each other, beside some numbers. */
    public static RandomProblem categorical(long seed) {
        Random random = new Random(seed * 0x9e3779b97f4a7c15L);
        int rows = 60 + random.nextInt(200);
        int[] fine = MixedTable.codes(random, rows, 12);
        int[] garage = MixedTable.codes(random, rows, 3);
        double[] effects = MixedTable.normals(random, 12);
        double[] x = MixedTable.normals(random, rows);
        MixedTable table = new MixedTable()
                .number("x", x)
                .category("garage", garage)
                .category(
                        "finish",
                        Arrays.stream(garage)
                                .map(g -> g == 1 ? 0 : 1 + random.nextInt(3))
                                .toArray())
                .number("noGarage", MixedTable.byRow(rows, i -> garage[i] == 1 ? 1 : 0))
                .category(
                        "quality",
                        Arrays.stream(garage)
                                .map(g -> g == 1 ? 2 : random.nextInt(2))
                                .toArray())
                .category("site", fine)
                .category("coarse", Arrays.stream(fine).map(f -> f % 3).toArray())
                .category("batch", MixedTable.codes(random, rows, 7))
                .number("copy", x.clone());
        double strength = 3 * random.nextDouble() / Math.sqrt(rows);
        double[] y = MixedTable.byRow(
                rows, i -> strength * (x[i] + garage[i] % 2 + 3 * effects[fine[i]]) + random.nextGaussian());
        SelectOptions options = SelectOptions.DEFAULTS.withSeed(seed).withModelPrior(ModelPrior.bernoulli(0.7));
        return new RandomProblem(
                table.rows(),
                y,
                table.layout(),
                seed % 3 == 0
                        ? options.withG(GPrior.fixed(5))
                        : seed % 3 == 1 ? options : options.withAlways(List.of("noGarage")));
    }

    /** Returns the scorer that a search of the problem would use. */
    public Scorer chosenScorer() {
        return Subsets.contest(statistics(), statistics(), RunPlan.of(options, Execution.SERIAL))
                .scorer();
    }

    private static Term term(int t, Random random) {
        String name = "f" + t;
        int kind = random.nextInt(8);
        if (kind == 0) {
            return new Term(
                    name, List.of(name + "a", name + "b", name + "c").subList(0, 2 + random.nextInt(2)), List.of());
        }
        return kind < 3 && t > 4
                ? new Term(name, List.of(name), List.of("f" + random.nextInt(2), "f" + (2 + random.nextInt(2))))
                : Term.numeric(name);
    }

    private static double[][] correlated(int rows, int columns, Random random) {
        double[][] x = Problems.gaussian(rows, columns, random);
        double rho = 0.9 * random.nextDouble();
        for (double[] row : x) {
            for (int j = 1; j < columns; j++) {
                row[j] = rho * row[j - 1] + Math.sqrt(1 - rho * rho) * row[j] + 0.3;
            }
        }
        return x;
    }

    private static void addDependence(double[][] x, Random random) {
        int columns = x[0].length;
        int a = random.nextInt(columns);
        int b = random.nextInt(columns);
        int copy = random.nextInt(columns);
        double share = random.nextInt(2);
        for (double[] row : x) {
            row[copy] = row[a] + share * row[b];
        }
    }

    private static SelectOptions options(int features, boolean plain, Random random) {
        SelectOptions options = SelectOptions.DEFAULTS
                .withG(GPrior.parse(G_RULES.get(random.nextInt(G_RULES.size()))))
                .withModelPrior(ModelPrior.parse(MODEL_PRIORS.get(random.nextInt(MODEL_PRIORS.size()))))
                .withHeredity(List.of(Heredity.values()).get(random.nextInt(Heredity.values().length)))
                .withIntercept(random.nextInt(5) > 0)
                .withSeed(random.nextInt());
        if (options.g().equals(GPrior.AUTO) && random.nextInt(3) == 0) {
            options = options.withMinG(0);
        }
        if (random.nextInt(4) == 0) {
            options = options.withAlways(List.of("f1", "f4").subList(0, 1 + random.nextInt(2)));
        }
        if (random.nextInt(4) == 0) {
            options = options.withMaxSize(3 + random.nextInt(6));
        }
        if (!plain && random.nextInt(3) == 0) {
            options = options.withGroup(List.of("f" + (features - 1), "f" + (features - 2)));
        }
        if (!plain && random.nextInt(3) == 0) {
            options = options.withPriorInclusion("f3", 0.05 + 0.9 * random.nextDouble());
        }
        return options;
    }

    Statistics statistics() {
        return Statistics.of(layout, x, y, Execution.SERIAL);
    }

    public ZellnerScorer scorer() {
        Candidates candidates = new Candidates(statistics(), options);
        return new ZellnerScorer(candidates.gram(), candidates.space(), Subsets.evidence(candidates, options));
    }

    /** Runs the search that the options name. */
    public Outcome searched(SelectOptions asked) {
        return new Strategy(chosenScorer(), RunPlan.of(asked, Execution.SERIAL).effort(statistics()))
                .run(asked.search())
                .outcome();
    }

    public Effort effort() {
        return RunPlan.of(options, Execution.SERIAL).effort(statistics());
    }

    /** Fits every model on its own. */
    public Outcome plainly() {
        return PlainEnumeration.run(chosenScorer(), effort()).orElseThrow();
    }
}
