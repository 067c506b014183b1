package occam.core.fit.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.core.predict.LinearPredictor;
import occam.core.predict.NoiseLaw;
import occam.core.stats.ColumnProducts.Shape;
import occam.core.stats.CrossProducts;
import org.apache.commons.math3.util.FastMath;
import org.jspecify.annotations.Nullable;

/**
 * Several forms at once, and absorbed levels under any of them. Diagonal forms multiply a row's own noise, one form may correlate the rows,
 * and each cluster column adds a random effect. The whole has variance 1/β. θ holds the forms' own, then for each random
 * effect log(1 + n̄τ), by which a level of the mean size n̄ varies more along its mean than across it, and then atanh ρ for each slope that has an intercept.
 */
public final class JointNoise implements NoiseForm {

    /** The role that gives each row a level of its own. */
    public static final String ROW = "(row)";

    /** Its place among the roles. No layout has so many, so every new row's level is unseen. */
    public static final int ROW_ROLE = Integer.MAX_VALUE;

    /** A larger panel keeps only the last row of each unit for its forecasts. */
    private static final int MOST_ANCHORS = 20_000;

    private static final double[] INNER_GRID = {0.7, 1.5, 3, 6, 12};
    private static final double LARGEST = 24;

    private final Dataset data;
    private final List<NoiseForm> parts;
    private final @Nullable NoiseForm correlated;
    private final EffectLevels factors;
    private final @Nullable EffectSystem system;
    private final List<EffectLevels.Factor> random;
    private final Optional<PlainClusters> plain;

    /** The series as effects and the nugget as the rows' own noise, where that is the smaller system. */
    private final Optional<LinkEffects> latent;

    private final List<String> names;
    /** NaN where the evidence chooses. */
    private final double[] fixedShares;
    /** Where each part's θ starts, and then the random effects'. */
    private final int[] offsets;

    /** A typical row's variance, if each row's is given. The effects then add to those, and τ is in units of it. */
    private final OptionalDouble typical;

    /** By entry of θ, NaN unless an earlier fit settled it. */
    private final double[] held;

    private final int weights;
    private final List<String> notes;

    /**
     * Joins the forms.
     *
     * @param shared the random effects, each of them identified
     * @param notes what the user should know of those that were not
     */
    public JointNoise(
            NoiseSetting setting,
            List<NoiseForm> parts,
            List<String> absorbed,
            RandomEffects shared,
            List<String> notes) {
        typical = parts.stream()
                .filter(RowWeights.class::isInstance)
                .flatMapToDouble(part -> ((RowWeights) part).typical.stream())
                .findAny();
        this.data = setting.data();
        this.weights = setting.weights();
        this.parts = parts;
        this.notes = notes;
        correlated = parts.stream()
                .filter(part -> !(part instanceof DiagonalNoise))
                .findFirst()
                .orElse(null);
        factors = new EffectLevels(data, absorbed, shared);
        random = factors.varying();
        plain = random.stream()
                .filter(factor ->
                        parts.isEmpty() && factors.all.size() == 1 && factor.slope() == null && factor.piece() == null)
                .findAny()
                .map(factor -> new PlainClusters(data, factor.levels()));
        system = factors.size == 0
                ? null
                : new EffectSystem(
                        factors.size,
                        factors.leading(),
                        1,
                        slots().toArray(int[][]::new),
                        !setting.named() && mayIterate() ? EffectSystem.QUICK : EffectSystem.PATIENT);
        latent = latent(absorbed, shared, setting.named());
        offsets = new int[parts.size() + 1];
        for (int p = 0; p < parts.size(); p++) {
            offsets[p + 1] = offsets[p] + parts.get(p).start().length;
        }
        names = random.stream().map(factor -> "share[" + factor.name() + "]").toList();
        fixedShares = setting.fixed("share", names);
        if (sharesAreRho() && Double.isNaN(fixedShares[0])) {
            fixedShares[0] = setting.fixed("rho").orElse(Double.NaN);
        }
        held = entries().stream()
                .mapToDouble(name -> setting.fixed(name).orElse(Double.NaN))
                .toArray();
        requireSolvable(setting);
    }

    private Optional<LinkEffects> latent(List<String> absorbed, RandomEffects shared, boolean named) {
        if (!(correlated instanceof SerialNoise serial) || !shared.clusters().contains(ROW) || !absorbed.isEmpty()) {
            return Optional.empty();
        }
        // A nugget of 0 is only approached, so the plain system stays wherever it is as quick, or was asked for and is
        // exact.
        if (isFactored(system) && !serial.succession.hasTies() && (named || random.size() == 1)) {
            return Optional.empty();
        }
        List<String> others =
                shared.clusters().stream().filter(column -> !column.equals(ROW)).toList();
        return Optional.of(new LinkEffects(
                        data,
                        1,
                        absorbed,
                        new RandomEffects(others, shared.slopes(), shared.smooth()),
                        Optional.of(serial.succession)))
                .filter(effects -> effects.system().isFactored() || !isFactored(system));
    }

    private @Nullable EffectSystem searched() {
        return latent.map(LinkEffects::system).orElse(system);
    }

    /** Names the entries of θ alike in any joint form. */
    private List<String> entries() {
        return Stream.of(
                        parts.stream()
                                .flatMap(part -> IntStream.range(0, part.start().length)
                                        .mapToObj(j -> part.getClass().getSimpleName() + j)),
                        names.stream(),
                        factors.correlated.stream()
                                .map(pair -> factors.all.get(pair[1]).name()))
                .flatMap(some -> some)
                .map(name -> "θ " + name)
                .toList();
    }

    @Override
    public boolean isSlow() {
        EffectSystem own = searched();
        return own != null && own.isSlow();
    }

    @Override
    public Map<String, Double> asFixed(double[] theta) {
        List<String> entries = entries();
        Map<String, Double> values = new HashMap<>();
        IntStream.range(0, entries.size()).forEach(j -> values.put(entries.get(j), theta[j]));
        return values;
    }

    private static boolean isFactored(@Nullable EffectSystem system) {
        return system == null || system.isFactored();
    }

    /** Returns whether iteration can estimate the determinant, and so the hyperparameters. */
    private boolean mayIterate() {
        return factors.random.cardinality() == factors.size
                && (correlated == null || correlated instanceof SerialNoise);
    }

    private boolean isOneForm() {
        return parts.size() == 1 && random.isEmpty();
    }

    private boolean sharesAreRho() {
        return random.size() == 1 && random.get(0).slope() == null && !(correlated instanceof SerialNoise);
    }

    private void requireSolvable(NoiseSetting setting) {
        if (random.size() > 1
                && !(correlated instanceof SerialNoise)
                && setting.fixed("rho").isPresent()) {
            throw new InvalidInputException(
                    "Several cluster effects have no one rho. Fix %s instead.", Words.quoted(names));
        }
        if (Arrays.stream(fixedShares).anyMatch(share -> share < 0) || fixedShare() >= 1) {
            throw new InvalidInputException(
                    "--fix must give clusters shares of the variance that are at least 0 and sum to less than 1.");
        }
        if (system != null && !system.isFactored() && !mayIterate() && (searches() || !random.isEmpty())) {
            throw new InvalidInputException(
                    "The levels of %s cross too freely to estimate the noise under them. Absorb them under --noise scalar or weights, or leave one out.",
                    Words.quoted(factors.all.stream()
                            .map(EffectLevels.Factor::column)
                            .toList()));
        }
    }

    /** Whitening mixes a row's levels with those of the rows before or, under a dense matrix, with all. */
    private Stream<int[]> slots() {
        if (correlated instanceof SerialNoise serial) {
            return Arrays.stream(serial.succession.read).flatMap(rows -> factors.levels(i -> rows[i]));
        }
        return correlated == null
                ? factors.levels(i -> i)
                : IntStream.range(0, factors.size)
                        .mapToObj(level ->
                                IntStream.range(0, data.size()).map(i -> level).toArray());
    }

    private double[] own(double[] theta, NoiseForm part) {
        int p = parts.indexOf(part);
        return Arrays.copyOfRange(theta, offsets[p], offsets[p + 1]);
    }

    private double fixedShare() {
        return Arrays.stream(fixedShares).filter(share -> !Double.isNaN(share)).sum();
    }

    /** Returns each random effect's τ, its variance over that of a row's own noise. */
    private double[] variances(double[] theta) {
        double[] free = Dense.tabulate(
                random.size(),
                r -> Double.isNaN(fixedShares[r])
                        ? Math.expm1(theta[offsets[parts.size()] + r])
                                * random.get(r).levels().count()
                                / data.size()
                        : 0);
        double total = (1 + Arrays.stream(free).sum()) / (1 - fixedShare());
        Arrays.setAll(free, r -> Double.isNaN(fixedShares[r]) ? free[r] : fixedShares[r] * total);
        return free;
    }

    /** Returns each random effect's share of the whole variance. */
    private double[] shares(double[] theta) {
        double[] variances = variances(theta);
        return Dense.tabulate(
                variances.length,
                r -> Double.isNaN(fixedShares[r])
                        ? variances[r] / (1 + Arrays.stream(variances).sum())
                        : fixedShares[r]);
    }

    private double[] logWeights(double[] theta) {
        double[] logs = new double[data.size()];
        for (NoiseForm part : parts) {
            if (part instanceof DiagonalNoise diagonal) {
                Dense.addScaled(logs, 1, diagonal.logWeights(own(theta, part)), logs.length);
            }
        }
        return logs;
    }

    /** The nugget has the most levels, and so comes first. */
    private Shape latentShape(LinkEffects effects, double[] theta) {
        double[] variances = variances(theta);
        SerialNoise serial = (SerialNoise) Objects.requireNonNull(correlated);
        double[] converted = Stream.of(
                        Arrays.stream(variances).skip(1).map(Math::log),
                        DoubleStream.of(0),
                        Arrays.stream(serial.correlations(own(theta, serial))).map(FastMath::atanh),
                        Arrays.stream(theta).skip(offsets[parts.size()] + variances.length))
                .flatMapToDouble(some -> some)
                .toArray();
        double nugget = Math.max(variances[0], 1 - Succession.TIED);
        return effects.new Prior(converted)
                .shape(
                        Arrays.stream(logWeights(theta))
                                .map(log -> Math.exp(log) / nugget)
                                .toArray(),
                        total(loadings(theta)));
    }

    private JointShape at(double[] theta) {
        int rows = data.size();
        Loadings loadings = loadings(theta);
        Shape diagonal = Shape.diagonal(logWeights(theta));
        double[] own = diagonal.whitener().whiten(Dense.ones(rows));
        // A slow series that was scaled too would imitate the effect of whatever scales it.
        boolean nugget = random.stream().anyMatch(EffectLevels.Factor::isNugget);
        Shape scales = nugget ? Shape.PLAIN : diagonal;
        double[] roots = nugget ? Dense.ones(rows) : own;
        Shape shape = correlated == null ? Shape.PLAIN : correlated.shape(own(theta, correlated));
        double[][] byRow = loadings.byRow(own);
        return new JointShape(
                data,
                factors,
                roots,
                own,
                new Shape(scales.logDeterminant() + shape.logDeterminant(), shape.whitener()),
                loadings,
                byRow,
                total(loadings),
                system == null
                        ? null
                        : system
                        .new Solver(
                                entries(theta, roots, byRow, shape), factors.random::get, factors.redundant, false));
    }

    private Loadings loadings(double[] theta) {
        double[] variances = variances(theta);
        return new Loadings(
                factors, 1, Dense.tabulate(variances.length, r -> Math.sqrt(typical.orElse(1) * variances[r])), theta);
    }

    /** Returns 1/β over the variance of a row's own noise. */
    private double total(Loadings loadings) {
        return typical.isPresent() ? 1 : 1 + loadings.variance();
    }

    @Override
    public Map<String, Double> deviations(double[] theta, double beta) {
        Loadings loadings = loadings(theta);
        double own = 1 / Math.sqrt(beta * total(loadings));
        Map<String, Double> all = loadings.describe(own);
        if (!all.isEmpty() && typical.isEmpty()) {
            all.put("sd[residual]", own);
        }
        return all;
    }

    /** Returns the whitened Z, in the order of {@link #slots}. */
    private double[][] entries(double[] theta, double[] roots, double[][] loadings, Shape shape) {
        int count = loadings.length;
        if (correlated instanceof SerialNoise serial) {
            double[][] filter = serial.succession.filter(serial.series(own(theta, serial)));
            return Dense.tabulate(filter.length * count, roots.length, (slot, i) -> {
                int row = serial.succession.read[slot / count][i];
                return loadings[slot % count][row] * roots[row] * filter[slot / count][i];
            });
        }
        if (correlated == null) {
            return Arrays.stream(loadings)
                    .map(own -> Dense.multiply(new double[own.length], own, roots))
                    .toArray(double[][]::new);
        }
        double[][] columns = new double[factors.size][roots.length];
        for (int f = 0; f < count; f++) {
            for (int i = 0; i < roots.length; i++) {
                columns[factors.all.get(f).levelOf(i)][i] = loadings[f][i] * roots[i];
            }
        }
        return Arrays.stream(columns).map(shape.whitener()::whiten).toArray(double[][]::new);
    }

    @Override
    public CrossProducts products(double[] theta, int[] columns, Execution execution) {
        return plain.flatMap(clusters -> clusters.products(variances(theta)[0], columns, execution))
                .or(() -> latent.map(
                        effects -> Whitening.products(data, columns, latentShape(effects, theta), execution)))
                .orElseGet(() -> at(theta).products(columns, execution));
    }

    @Override
    public Optional<Within> within(double[] theta, int[] columns) {
        return system == null ? Optional.empty() : Optional.of(at(theta).within(columns));
    }

    /** A nugget starts with half the variance, since without it the forms that scale it would do nothing. */
    @Override
    public double[] start() {
        double[] cold = Stream.of(
                        parts.stream().flatMapToDouble(part -> Arrays.stream(part.start())),
                        random.stream().mapToDouble(factor -> factor.isNugget() ? Math.log(2) : 0),
                        factors.correlated.stream().mapToDouble(pair -> 0))
                .flatMapToDouble(some -> some)
                .toArray();
        return Dense.tabulate(cold.length, j -> Double.isNaN(held[j]) ? cold[j] : held[j]);
    }

    @Override
    public int freeParameters() {
        return factors.correlated.size()
                + parts.stream().mapToInt(NoiseForm::freeParameters).sum()
                + (int) Arrays.stream(fixedShares).filter(Double::isNaN).count();
    }

    @Override
    public boolean searches() {
        return freeParameters() > 0 || parts.stream().anyMatch(NoiseForm::searches);
    }

    @Override
    public List<double[]> grids() {
        return Stream.of(
                        parts.stream().flatMap(part -> part.grids().stream()),
                        IntStream.range(0, random.size())
                                .mapToObj(r -> Double.isNaN(fixedShares[r])
                                        ? grid(random.get(r).levels())
                                        : new double[0]),
                        factors.correlated.stream().map(pair -> Loadings.GRID))
                .flatMap(grids -> grids)
                .toList();
    }

    private double[] grid(Groups levels) {
        return LineSearch.between(
                0, INNER_GRID, data.size() - levels.count() < weights ? Math.log(SATURATED * data.size()) : LARGEST);
    }

    /** The shares of the variance are uniform over those that sum to 1, and so are the correlations. */
    @Override
    public double logPrior(double[] theta) {
        double[] free = IntStream.range(0, random.size())
                .filter(r -> Double.isNaN(fixedShares[r]))
                .mapToDouble(r -> theta[offsets[parts.size()] + r])
                .toArray();
        return parts.stream()
                        .mapToDouble(part -> part.logPrior(own(theta, part)))
                        .sum()
                + Arrays.stream(free).sum()
                - 2
                        * Arrays.stream(theta, offsets[parts.size()] + random.size(), theta.length)
                                .map(leaning -> Math.log(Math.cosh(leaning)))
                                .sum()
                - (free.length + 1) * Math.log1p(Arrays.stream(variances(theta)).sum());
    }

    @Override
    public boolean maximise(Climb climb) {
        List<double[]> grids = new ArrayList<>(grids());
        IntStream.range(0, held.length).filter(j -> !Double.isNaN(held[j])).forEach(j -> grids.set(j, new double[0]));
        return isOneForm() ? parts.get(0).maximise(climb) : LineSearch.climb(climb, grids);
    }

    @Override
    public double correction(double[] theta) {
        return parts.stream()
                .mapToDouble(part -> part.correction(own(theta, part)))
                .sum();
    }

    @Override
    public Map<String, Double> describe(double[] theta, double beta) {
        Map<String, Double> described = new LinkedHashMap<>();
        parts.forEach(part -> described.putAll(part.describe(own(theta, part), beta)));
        double[] shares = shares(theta);
        for (int r = 0; r < shares.length; r++) {
            described.put(sharesAreRho() ? "rho" : names.get(r), shares[r]);
        }
        return described;
    }

    @Override
    public Optional<Vector> rowWeights(double[] theta) {
        return isOneForm() ? parts.get(0).rowWeights(theta) : Optional.empty();
    }

    @Override
    public List<Long> outliers(double[] theta) {
        return parts.stream()
                .flatMap(part -> part.outliers(own(theta, part)).stream())
                .toList();
    }

    @Override
    public List<String> warnings(double[] theta) {
        List<String> warnings = new ArrayList<>(notes);
        parts.forEach(part -> warnings.addAll(part.warnings(own(theta, part))));
        List<double[]> grids = grids();
        for (int r = 0; r < random.size(); r++) {
            int at = offsets[parts.size()] + r;
            double[] grid = grids.get(grids.size() - factors.correlated.size() - random.size() + r);
            if (grid.length > 0 && theta[at] > grid[grid.length - 1] - 1) {
                warnings.add("Rows of the same \"" + random.get(r).column()
                        + "\" have the same residual, so its share of the variance is unidentified and is held at its limit. "
                        + (grid[grid.length - 1] < LARGEST
                                ? "The features are enough to fit any such rows."
                                : "Are they copies?"));
            }
        }
        if (!isFactored(searched())) {
            warnings.add(
                    mayIterate()
                            ? "The levels cross too freely to be factored, so the log evidence is an estimate, good to a nat or two."
                            : "The absorbed levels cross too freely to be factored, so the log evidence is off by a constant. Coefficients, and probabilities under one --noise, are unaffected."
                                    + (factors.all.size() > 2
                                            ? " Levels that are redundant only through three columns together are counted as degrees of freedom."
                                            : ""));
        }
        return warnings;
    }

    @Override
    public NoiseLaw law(double[] theta, int[] columns, LinearPredictor leading) {
        if (plain.isPresent()) {
            return plain.get().law(shares(theta)[0], columns);
        }
        List<NoiseLaw> scales = new ArrayList<>();
        List<KernelNoise.KernelLaw> kernel = new ArrayList<>();
        List<Lagged> lagged = new ArrayList<>();
        int[] anchors = {};
        for (NoiseForm part : parts) {
            if (part instanceof SerialNoise serial) {
                anchors = serial.succession.anchors(data.size() <= MOST_ANCHORS);
                lagged.add(serial.succession.law(serial.series(own(theta, part)), anchors));
            } else if (part instanceof KernelNoise distant) {
                kernel.add(distant.law(own(theta, part), new int[0], leading));
                anchors = IntStream.range(0, data.size()).toArray();
            } else {
                scales.add(part.law(own(theta, part), columns, leading));
            }
        }
        return factors.size + anchors.length == 0 && scales.size() < 2
                ? scales.stream().findFirst().orElse(NoiseLaw.Constant.PLAIN)
                : at(theta).law(columns, leading, anchors, scales, lagged, kernel);
    }
}
