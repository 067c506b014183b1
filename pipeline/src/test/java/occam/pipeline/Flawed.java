package occam.pipeline;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Seeds;
import occam.core.family.Family;
import occam.core.table.MemoryTable;
import occam.selection.SelectOptions;
import org.jspecify.annotations.Nullable;

/** Seeded tables of any family, with one flaw or several. x1 matters, and x2 to x7 do not. */
final class Flawed {
    static final List<String> NULLS = List.of("x2", "x3", "x4", "x5", "x6", "x7");

    final Random random;
    private final Family family;
    private final int rows;
    private final Map<String, double[]> numbers = new LinkedHashMap<>();
    private final Map<String, String[]> labels = new LinkedHashMap<>();
    private final Map<String, LocalDate[]> dates = new LinkedHashMap<>();
    private int[] order;

    /** Starts with independent rows. Counts have an offset. */
    Flawed(Family family, int rows, long seed) {
        this.family = family;
        this.rows = rows;
        this.random = new Random(Seeds.derive(seed, List.of(Family.values()).indexOf(family)));
        this.order = IntStream.range(0, rows).toArray();
        Stream.concat(Stream.of("x1"), NULLS.stream()).forEach(name -> numbers.put(name, wander(rows, 0)));
        if (family.hasTrials()) {
            set("trials", i -> 4 + random.nextInt(9));
        } else if (!family.hasClasses() && family != Family.GAUSSIAN) {
            set("exposure", i -> 0.3 * random.nextGaussian());
        }
        observe(i -> at("x1", i));
    }

    double at(String name, int row) {
        return Objects.requireNonNull(numbers.get(name))[row];
    }

    Flawed set(String name, IntToDoubleFunction value) {
        numbers.put(name, IntStream.range(0, rows).mapToDouble(value).toArray());
        return this;
    }

    Flawed renamed(String name, String other) {
        numbers.put(other, Objects.requireNonNull(numbers.remove(name)));
        return this;
    }

    Flawed label(String name, IntFunction<String> label) {
        labels.put(name, IntStream.range(0, rows).mapToObj(label).toArray(String[]::new));
        return this;
    }

    Flawed date(String name, IntFunction<@Nullable LocalDate> date) {
        dates.put(name, IntStream.range(0, rows).mapToObj(date).toArray(LocalDate[]::new));
        return this;
    }

    /** Draws the target again from this signal. */
    Flawed observe(IntToDoubleFunction signal) {
        return set("y", i -> {
            double s = signal.applyAsDouble(i);
            double u = random.nextDouble();
            return switch (family) {
                case GAUSSIAN -> s + random.nextGaussian();
                case BINOMIAL -> u * (1 + Math.exp(-1.5 * s)) < 1 ? 1 : 0;
                case MULTINOMIAL -> {
                    double point = u * (Math.exp(-s) + 1 + Math.exp(s)) - Math.exp(-s);
                    yield point < 0 ? 0 : point < 1 ? 1 : 2;
                }
                case ORDINAL ->
                    IntStream.of(-1, 0, 1)
                            .filter(cut -> u * (1 + Math.exp(cut - 1.5 * s)) < 1)
                            .count();
                case SUCCESSES, BETA_BINOMIAL ->
                    random.doubles((long) at("trials", i))
                            .filter(v -> v * (1 + Math.exp(-0.6 * s)) < 1)
                            .count();
                default -> poisson(Math.exp(1 + 0.6 * s + at("exposure", i)));
            };
        });
    }

    /** Counts the events of a process of unit rate. */
    private int poisson(double mean) {
        int count = 0;
        for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
            count++;
        }
        return count;
    }

    /** Returns so many independent AR(1) runs of unit variance, end to end. */
    double[] wander(int runs, double rho) {
        double[] values = new double[rows];
        Arrays.setAll(
                values,
                i -> i % (rows / runs) == 0
                        ? random.nextGaussian()
                        : rho * values[i - 1] + Math.sqrt(1 - rho * rho) * random.nextGaussian());
        return values;
    }

    /** Makes the irrelevant features persist, as does something unseen that moves the target. */
    Flawed dependent(int runs, double rho) {
        NULLS.forEach(name -> numbers.put(name, wander(runs, rho)));
        double[] unseen = wander(runs, rho);
        return observe(i -> at("x1", i) + 1.2 * unseen[i]);
    }

    /** The same, for rows that share their times, along which those are AR(1). */
    Flawed shared(IntUnaryOperator time, double rho) {
        for (String name : NULLS) {
            double[] values = wander(1, rho);
            set(name, i -> values[time.applyAsInt(i)]);
        }
        double[] unseen = wander(1, rho);
        return observe(i -> at("x1", i) + 1.2 * unseen[time.applyAsInt(i)]);
    }

    Flawed repeated(int times) {
        order = IntStream.range(0, rows * times).map(i -> i % rows).toArray();
        return shuffled();
    }

    Flawed shuffled() {
        double[] keys = random.doubles(order.length).toArray();
        order = IntStream.range(0, order.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> keys[i]))
                .mapToInt(i -> order[i])
                .toArray();
        return this;
    }

    Flawed sortedBy(IntToDoubleFunction key) {
        double[] keys = IntStream.range(0, rows).mapToDouble(key).toArray();
        order = IntStream.range(0, rows)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> keys[i]))
                .mapToInt(i -> i)
                .toArray();
        return this;
    }

    Problem problem() {
        MemoryTable.Builder table = MemoryTable.builder();
        numbers.forEach(table::numbers);
        labels.forEach(table::labels);
        dates.forEach(table::dates);
        return Problem.of(table.build().rows(order), "y");
    }

    SelectOptions options() {
        return numbers.containsKey("exposure")
                ? SelectOptions.DEFAULTS.withFamily(family).with("offset", "exposure")
                : family.hasTrials()
                        ? SelectOptions.DEFAULTS.withFamily(family).with("trials", "trials")
                        : family.hasManyClasses() ? SelectOptions.DEFAULTS.withFamily(family) : SelectOptions.DEFAULTS;
    }

    Selection select() {
        return Occam.select(problem(), options());
    }

    static boolean isWrong(Selection selection) {
        Map<String, Double> used = selection.columnInclusion();
        return used.getOrDefault("x1", 0.0) < 0.5
                || NULLS.stream().anyMatch(name -> used.getOrDefault(name, 0.0) > 0.9);
    }

    /** Gives the irrelevant features a smooth season of this period, and the target another. */
    Flawed seasonal(double period) {
        for (String name : NULLS) {
            IntToDoubleFunction season = season(period);
            set(name, i -> season.applyAsDouble(i) + 0.4 * random.nextGaussian());
        }
        IntToDoubleFunction unseen = season(period);
        return observe(i -> at("x1", i) + unseen.applyAsDouble(i));
    }

    private IntToDoubleFunction season(double period) {
        double[] shifts = random.doubles(2, 0, 2 * Math.PI).toArray();
        return i -> 1.3 * Math.sin(2 * Math.PI * i / period + shifts[0])
                + 0.5 * Math.sin(4 * Math.PI * i / period + shifts[1]);
    }

    /** Copies each of the first rows so many times, with this much noise on the features. */
    Flawed jittered(int times, double sd) {
        numbers.replaceAll((name, values) -> IntStream.range(0, rows)
                .mapToDouble(i -> values[i / times] + (name.startsWith("x") ? sd * random.nextGaussian() : 0))
                .toArray());
        return shuffled();
    }

    /** Keeps the first quarter of the rows, and puts each other one between one of those and its nearest neighbour, within its class if it has one. */
    Flawed blended() {
        int kept = rows / 4;
        int[] from = IntStream.range(0, rows)
                .map(i -> i < kept ? i : random.nextInt(kept))
                .toArray();
        int[] to = Arrays.stream(from)
                .map(a -> IntStream.range(0, kept)
                        .boxed()
                        .filter(b -> b != a && (family == Family.GAUSSIAN || at("y", a) == at("y", b)))
                        .min(Comparator.comparingDouble(b -> NULLS.stream()
                                .mapToDouble(name -> Math.abs(at(name, a) - at(name, b)))
                                .sum()))
                        .orElse(a))
                .toArray();
        double[] shares = IntStream.range(0, rows)
                .mapToDouble(i -> i < kept ? 0 : random.nextDouble())
                .toArray();
        numbers.replaceAll((name, values) -> IntStream.range(0, rows)
                .mapToDouble(i -> values[from[i]] + shares[i] * (values[to[i]] - values[from[i]]))
                .toArray());
        return shuffled();
    }

    /** Gives the rows places, over which the irrelevant features and something unseen change smoothly. */
    Flawed mapped() {
        set("lat", i -> random.nextDouble()).set("lon", i -> random.nextDouble());
        for (String name : NULLS) {
            IntToDoubleFunction field = field();
            set(name, i -> field.applyAsDouble(i) + 0.3 * random.nextGaussian());
        }
        IntToDoubleFunction unseen = field();
        return observe(i -> at("x1", i) + 1.2 * unseen.applyAsDouble(i));
    }

    /** Adds up waves of random directions and lengths. */
    private IntToDoubleFunction field() {
        double[][] waves = Stream.generate(() -> new double[] {
                    7 * random.nextGaussian(), 7 * random.nextGaussian(), 2 * Math.PI * random.nextDouble()
                })
                .limit(18)
                .toArray(double[][]::new);
        return i -> Arrays.stream(waves)
                        .mapToDouble(wave -> Math.cos(wave[0] * at("lat", i) + wave[1] * at("lon", i) + wave[2]))
                        .sum()
                / 3;
    }
}
