package occam.core.fit.noise;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Saved;
import occam.core.linalg.Vector;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseForecast;
import occam.core.predict.NoiseLaw;
import occam.core.predict.SeenRows;

/**
 * The effects of levels, over noise that may be scaled and correlated. Given the weights, the effects are those of y less
 * those of Xw, so each column's are kept. So is what they leave of the anchors: the rows whose noise a new one carries.
 *
 * @param effects the factors, whose levels are numbered one after another
 * @param scales the forms that multiply a row's own variance
 * @param lagged AR(1) noise, if any, which then says where the anchors are
 * @param kernel noise correlated by distance, if any; the anchors are then all the rows
 * @param variance that of a row's own noise before scaling, of which the other variances here are multiples
 * @param seen a row for each level, then a typical level of each factor, then each anchor's residual over its sd
 * @param ones the same rows for a column of ones
 * @param slack a change to the levels' effects that changes no training row; a row that it changes is not determined
 * @param anchorLevels each anchor's level of each factor
 * @param anchorScales one over each anchor's sd
 * @param covariance that of the effects, given the weights
 */
@Saved("joint")
public record JointLaw(
        List<Effect> effects,
        List<NoiseLaw> scales,
        List<Lagged> lagged,
        List<KernelNoise.KernelLaw> kernel,
        @Saved.Positive double variance,
        SeenRows seen,
        Vector ones,
        Vector slack,
        List<Integer> anchorLevels,
        Vector anchorScales,
        Covariance covariance)
        implements NoiseLaw {
    private static final double NO_SLACK = 1e-5;

    /**
     * One factor.
     *
     * @param role its column's role
     * @param codes its levels' codes, in increasing order
     * @param absorbed whether the effects have a flat prior
     * @param loading what multiplies a level's effect: 1 if absorbed, and otherwise the prior sd
     * @param unseen the variance of a level that training lacked
     * @param tilts what the loading gains with some numbers, if the levels have slopes
     * @param pieces which part of a smooth effect it is, if any
     * @param heights that part's at the anchors
     */
    public record Effect(
            @Saved.Role int role,
            @Saved.Increasing List<Double> codes,
            boolean absorbed,
            double loading,
            double unseen,
            @Saved.IfAny List<Tilt> tilts,
            @Saved.IfAny List<Piece> pieces,
            @Saved.IfAny List<Double> heights) {
        /** Copies the codes. */
        public Effect {
            codes = List.copyOf(codes);
            Require.nonNegative("unseen", unseen);
            tilts = List.copyOf(tilts);
            pieces = List.copyOf(pieces);
            heights = List.copyOf(heights);
        }

        /** Returns the place of a row's level among the codes, or a negative number. */
        int level(NewRow row) {
            return Collections.binarySearch(codes, pieces.isEmpty() ? row.role(role) : piece(row)[0][0]);
        }

        private double[][] piece(NewRow row) {
            return pieces.get(0)
                    .at(pieces.get(0).roles().stream()
                            .map(each -> new double[] {row.role(each)})
                            .toArray(double[][]::new));
        }

        /** Returns the variance of a level that training lacked, given the sd of the row's own noise. */
        double unseen(NewRow row, double sd) {
            double own = loading(row);
            return (tilts.isEmpty() && pieces.isEmpty()) || Double.isNaN(own)
                    ? unseen * (isNugget() ? sd * sd : 1)
                    : own * own;
        }

        boolean isNugget() {
            return role == JointNoise.ROW_ROLE && pieces.isEmpty();
        }

        /** A number that the row lacks is taken at its mean. */
        double loading(NewRow row) {
            return loading * (pieces.isEmpty() ? 1 : piece(row)[1][0])
                    + tilts.stream()
                            .mapToDouble(tilt -> tilt.slope * (row.role(tilt.role) - tilt.centre))
                            .filter(Double::isFinite)
                            .sum();
        }

        double loading(int anchor) {
            return loading * (pieces.isEmpty() ? 1 : heights.get(anchor))
                    + tilts.stream()
                            .mapToDouble(tilt -> tilt.anchors.get(anchor))
                            .sum();
        }
    }

    /**
     * What a loading gains with a number: slope × (the number − centre).
     *
     * @param role the number's role
     * @param anchors what that is at each anchor
     */
    public record Tilt(@Saved.Role int role, double centre, double slope, Vector anchors) {}

    /**
     * A covariance (LDLᵀ)⁻¹, with the sparse L held by columns. Without columns L is the identity.
     *
     * @param inversePivots D⁻¹
     * @param ends where each column's entries below the diagonal end
     * @param rows the row of each entry
     * @param values its value
     */
    public record Covariance(Vector inversePivots, List<Integer> ends, List<Integer> rows, Vector values) {
        static final Covariance NONE = new Covariance(Vector.of(), List.of(), List.of(), Vector.of());

        /** Checks that the entries lie below the diagonal. */
        public Covariance {
            ends = List.copyOf(ends);
            rows = List.copyOf(rows);
            values.requireSize("values", rows.size());
            int p = 0;
            for (int j = 0; j < ends.size(); j++) {
                inversePivots.requireSize("inversePivots", ends.size());
                for (; p < ends.get(j); p++) {
                    if (p >= rows.size() || rows.get(p) <= j || rows.get(p) >= ends.size()) {
                        throw new InvalidInputException("rows should lie below the diagonal.");
                    }
                }
            }
        }

        /** Returns the variance of a combination, which it uses up. */
        double of(NavigableMap<Integer, Double> combination) {
            double sum = 0;
            while (!combination.isEmpty()) {
                Map.Entry<Integer, Double> first = combination.pollFirstEntry();
                int j = first.getKey();
                sum += first.getValue() * first.getValue() * Math.max(0, inversePivots.get(j));
                for (int p = j == 0 || ends.isEmpty() ? 0 : Math.max(0, ends.get(j - 1));
                        !ends.isEmpty() && p < ends.get(j);
                        p++) {
                    combination.merge(rows.get(p), -values.get(p) * first.getValue(), Double::sum);
                }
            }
            return sum;
        }
    }

    /** Checks that the sizes agree. */
    public JointLaw {
        effects = List.copyOf(effects);
        scales = List.copyOf(scales);
        lagged = List.copyOf(lagged);
        kernel = List.copyOf(kernel);
        anchorLevels = List.copyOf(anchorLevels);
        int levels = effects.stream().mapToInt(effect -> effect.codes().size()).sum();
        int anchors = lagged.stream().mapToInt(Lagged::count).sum()
                + kernel.stream().mapToInt(law -> law.places().rows()).sum();
        seen.requireRows(Math.max(1, levels + effects.size() + anchors));
        ones.requireSize("ones", seen.values().rows());
        slack.requireSize("slack", levels);
        effects.forEach(effect -> effect.tilts().forEach(tilt -> tilt.anchors().requireSize("tilts.anchors", anchors)));
        if (effects.stream()
                .anyMatch(effect ->
                        effect.heights().size() != anchors * effect.pieces().size())) {
            throw new InvalidInputException("heights should give each anchor a height of each piece.");
        }
        anchorScales.requireSize("anchorScales", anchors);
        covariance.inversePivots().requireSize("covariance.inversePivots", levels);
        if (anchorLevels.size() != anchors * effects.size()
                || anchorLevels.stream().anyMatch(level -> level < 0 || level >= levels)) {
            throw new InvalidInputException("anchorLevels should give each anchor a level of each factor.");
        }
    }

    @Override
    public NoiseForecast forecast(NewRow row) {
        List<NoiseForecast> own =
                scales.stream().map(scale -> scale.forecast(row)).toList();
        double sd = Math.sqrt(own.stream().mapToDouble(NoiseForecast::variance).reduce(1, (a, b) -> a * b));
        NavigableMap<Integer, Double> combination = new TreeMap<>();
        double[] sums = new double[seen.values().columns() + 1];
        double unknown = addEffects(row, sd, effect -> true, combination, sums);
        Map<Integer, Double> shares = new TreeMap<>();
        double fresh = 1;
        for (Lagged law : lagged) {
            fresh = law.carry(row, shares::put);
        }
        for (KernelNoise.KernelLaw law : kernel) {
            fresh = law.krige(row, shares::put);
        }
        boolean nugget = effects.stream().anyMatch(Effect::isNugget);
        double carried = nugget ? 1 : sd;
        shares.forEach((anchor, share) -> {
            add(sums, slack.size() + effects.size() + anchor, carried * share);
            for (int f = 0; f < effects.size(); f++) {
                double scale = effects.get(f).isNugget()
                        ? 1 / anchorScales.get(anchor)
                        : nugget ? 1 : anchorScales.get(anchor);
                combination.merge(
                        anchorLevels.get(anchor * effects.size() + f),
                        -carried * share * scale * effects.get(f).loading(anchor),
                        Double::sum);
            }
        });
        return from(
                sums,
                carried * carried * fresh + unknown + covariance.of(combination),
                own.stream().mapToDouble(NoiseForecast::degreesOfFreedom).min().orElse(Double.POSITIVE_INFINITY));
    }

    @Override
    public Optional<NoiseForecast> absorbed(NewRow row) {
        NavigableMap<Integer, Double> combination = new TreeMap<>();
        double[] sums = new double[seen.values().columns() + 1];
        double unknown = addEffects(row, 1, Effect::absorbed, combination, sums);
        return effects.stream().noneMatch(Effect::absorbed)
                ? Optional.empty()
                : Optional.of(from(sums, unknown + covariance.of(combination), Double.POSITIVE_INFINITY));
    }

    /** Takes the sums of the columns kept, of the target and of the ones. */
    private NoiseForecast from(double[] sums, double fresh, double degreesOfFreedom) {
        return new NoiseForecast(
                variance * fresh,
                degreesOfFreedom,
                sums[sums.length - 1],
                column -> sums[Collections.binarySearch(seen.columns(), column)],
                sums[sums.length - 2]);
    }

    /** Adds the row's effects, and returns the variance of those that training could not show. */
    private double addEffects(
            NewRow row, double sd, Predicate<Effect> wanted, Map<Integer, Double> combination, double[] sums) {
        double unknown = 0;
        double undetermined = 0;
        boolean known = true;
        int first = 0;
        for (int f = 0; f < effects.size(); f++) {
            Effect effect = effects.get(f);
            int level = effect.level(row);
            if (wanted.test(effect) && level < 0) {
                add(sums, slack.size() + f, 1);
                unknown += effect.unseen(row, sd);
                known &= !effect.absorbed();
            } else if (wanted.test(effect)) {
                double loading = effect.loading(row);
                add(sums, first + level, loading);
                combination.put(first + level, loading);
                undetermined += slack.get(first + level);
            }
            first += effect.codes().size();
        }
        return known && Math.abs(undetermined) > NO_SLACK
                ? unknown
                        + effects.stream()
                                .filter(Effect::absorbed)
                                .mapToDouble(Effect::unseen)
                                .sum()
                : unknown;
    }

    private void add(double[] sums, int row, double share) {
        for (int at = 0; at < sums.length - 1; at++) {
            sums[at] += share * seen.values().get(row, at);
        }
        sums[sums.length - 1] += share * ones.get(row);
    }

    /** An absorbed level is part of the fit, as a forced one is, so it is no locator. Nor is a smooth effect, which new rows share. */
    @Override
    public List<Integer> locators() {
        return Stream.of(
                        effects.stream()
                                .filter(effect -> !effect.absorbed()
                                        && !effect.isNugget()
                                        && effect.pieces().isEmpty())
                                .map(Effect::role),
                        lagged.stream().flatMap(law -> law.roles().stream().limit(1)),
                        kernel.stream().flatMap(law -> law.roles().stream()))
                .flatMap(roles -> roles)
                .filter(role -> effects.stream().noneMatch(effect -> effect.absorbed() && effect.role() == role))
                .distinct()
                .toList();
    }

    @Override
    public boolean variesOnlyWith(IntPredicate shown) {
        return effects.stream().noneMatch(Effect::absorbed)
                && scales.stream().allMatch(scale -> scale.variesOnlyWith(shown));
    }

    @Override
    public boolean counts(NewRow row) {
        return scales.stream().allMatch(scale -> scale.counts(row));
    }
}
