package occam.core.fit.noise;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import org.jspecify.annotations.Nullable;

/**
 * The columns whose levels have effects, absorbed or random, and the rank of the absorbed ones. Levels are numbered
 * factor after factor, the factor with the most first.
 */
final class EffectLevels {
    /**
     * A column's levels, numbered from {@code first}.
     *
     * @param slope the number that their effects multiply, if they are slopes
     * @param piece which part of a smooth effect they are, if any
     * @param heights by row, what multiplies such a part
     */
    record Factor(
            String column,
            RoleLevels levels,
            boolean absorbed,
            int first,
            @Nullable Slope slope,
            @Nullable Piece piece,
            Vector heights) {
        Factor(Dataset data, String column, boolean absorbed, @Nullable Slope slope) {
            this(column, new RoleLevels(data, column), absorbed, 0, slope, null, Vector.of());
        }

        static Factor of(Dataset data, String name, Piece piece) {
            double[][] found = piece.at(piece.roles().stream()
                    .map(role -> role == JointNoise.ROW_ROLE
                            ? Stretches.numbers(data)
                            : data.column(data.layout().width() + 1 + role))
                    .toArray(double[][]::new));
            return new Factor(
                    name,
                    new RoleLevels(data, piece.roles().get(0), found[0]),
                    false,
                    0,
                    null,
                    piece,
                    Vector.of(found[1]));
        }

        boolean isNugget() {
            return column.equals(JointNoise.ROW);
        }

        String name() {
            return slope == null ? column : column + "/" + slope.column();
        }

        /** Returns which of the {@link #varying} factors has its variance. A column may bear a smooth effect's name. */
        int placeOfVariance(List<Factor> varying) {
            return IntStream.range(0, varying.size())
                    .filter(v ->
                            varying.get(v).name().equals(name()) && (varying.get(v).piece == null) == (piece == null))
                    .findFirst()
                    .orElseThrow();
        }

        double share() {
            return piece == null ? 1 : piece.share();
        }

        int levelOf(int row) {
            return first + levels.ofRow[row];
        }

        IntStream numbers() {
            return IntStream.range(first, first + levels.count());
        }
    }

    /** A number that has slopes, and its standard scores. */
    @SuppressWarnings("ArrayRecordComponent")
    record Slope(String column, int role, double mean, double sd, double[] scores) {
        static Slope of(Dataset data, String column) {
            double[] scores = data.role(column).clone();
            double mean = Dense.centre(scores);
            double sd = Math.sqrt(Dense.squares(scores) / scores.length);
            if (sd == 0) {
                throw new InvalidInputException(
                        "\"%s\" is constant, so it has no slopes. Take it out of --noise.", column);
            }
            return new Slope(column, data.layout().role(column), mean, sd, Dense.scale(scores, 1 / sd));
        }
    }

    final List<Factor> all = new ArrayList<>();

    /** The places in {@link #all} of each random intercept and a slope that is correlated with it. */
    final List<int[]> correlated = new ArrayList<>();

    final int size;
    final BitSet random = new BitSet();
    /** The absorbed levels that earlier ones span. */
    final BitSet redundant = new BitSet();

    final int rows;

    EffectLevels(Dataset data, List<String> absorbed) {
        this(data, absorbed, new RandomEffects(List.of()));
    }

    EffectLevels(Dataset data, List<String> absorbed, RandomEffects shared) {
        rows = data.size();
        int first = 0;
        for (Factor factor : Stream.of(
                        absorbed.stream().map(column -> new Factor(data, column, true, null)),
                        shared.clusters().stream().map(column -> new Factor(data, column, false, null)),
                        shared.slopes().stream()
                                .map(both -> new Factor(data, both.get(0), false, Slope.of(data, both.get(1)))),
                        shared.smooth().stream()
                                .flatMap(each ->
                                        each.pieces().stream().map(piece -> Factor.of(data, each.name(), piece))))
                .flatMap(factors -> factors)
                .sorted(Comparator.comparingInt(each -> -each.levels().count()))
                .toList()) {
            IntStream.range(0, all.size())
                    .filter(f -> factor.slope() != null
                            && !all.get(f).absorbed()
                            && all.get(f).name().equals(factor.column()))
                    .forEach(f -> correlated.add(new int[] {f, all.size()}));
            all.add(new Factor(
                    factor.column(),
                    factor.levels(),
                    factor.absorbed(),
                    first,
                    factor.slope(),
                    factor.piece(),
                    factor.heights()));
            random.set(first, first + factor.levels().count(), !factor.absorbed());
            first += factor.levels().count();
        }
        size = first;
        List<Factor> flat = all.stream().filter(Factor::absorbed).toList();
        for (int f = 1; f < flat.size(); f++) {
            Factor later = flat.get(f);
            redundant.or(flat.subList(0, f).stream()
                    .map(earlier -> lastOfEachComponent(earlier, later))
                    .max(Comparator.comparingInt(BitSet::cardinality))
                    .orElseThrow());
        }
        if (flat.size() > 2) {
            solver(true);
        }
    }

    /** Returns the factors that have a variance. A smooth effect's first piece stands for them all. */
    List<Factor> varying() {
        return all.stream()
                .filter(factor -> !factor.absorbed() && (factor.piece == null || factor.piece.number() == 0))
                .toList();
    }

    /** Returns how many levels the largest factor has. */
    int leading() {
        return all.stream().mapToInt(factor -> factor.levels().count()).max().orElse(0);
    }

    /** Returns the rank of the absorbed levels' indicators. */
    int rank() {
        return size - random.cardinality() - redundant.cardinality();
    }

    /** Returns by factor the level of some row for each row. */
    Stream<int[]> levels(IntUnaryOperator row) {
        return all.stream()
                .map(factor -> IntStream.range(0, rows)
                        .map(i -> factor.levelOf(row.applyAsInt(i)))
                        .toArray());
    }

    /** Returns least squares on the absorbed levels. Three factors can depend on each other as no two do, which it may find. */
    EffectSystem.Solver solver(boolean finds) {
        double[][] ones = Dense.tabulate(all.size(), rows, (f, i) -> all.get(f).absorbed() ? 1 : 0);
        return new EffectSystem(size, leading(), 1, levels(i -> i).toArray(int[][]::new), EffectSystem.PATIENT)
        .new Solver(ones, random::get, redundant, finds);
    }

    /** Among levels that rows link, those of one factor sum to the same column as those of the other. */
    private BitSet lastOfEachComponent(Factor earlier, Factor later) {
        int[] roots = IntStream.range(0, size).toArray();
        for (int i = 0; i < rows; i++) {
            int a = root(roots, earlier.levelOf(i));
            int b = root(roots, later.levelOf(i));
            roots[Math.min(a, b)] = Math.max(a, b);
        }
        BitSet last = new BitSet();
        later.numbers().filter(level -> roots[level] == level).forEach(last::set);
        return last;
    }

    private static int root(int[] roots, int level) {
        int at = level;
        while (roots[at] != at) {
            roots[at] = roots[roots[at]];
            at = roots[at];
        }
        return at;
    }
}
