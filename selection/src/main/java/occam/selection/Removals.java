package occam.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.fit.Fit;
import occam.core.fit.FitOptions;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.linalg.Vector;
import occam.core.stats.CrossProducts;
import occam.selection.influence.Downdated;
import occam.selection.influence.EvenRows;
import occam.selection.influence.RemovalScreen;
import occam.selection.influence.Reweighting;
import occam.selection.rows.EffectRows;
import occam.selection.rows.Glance;
import occam.selection.rows.NoiseShape;
import occam.selection.search.Effort;
import occam.selection.space.ModelSpace;

/** Leaves out each row or cluster in turn, and updates a search's answer without repeating the search. */
public final class Removals {
    /** Nanoseconds of one core, within which every removal is weighed in full. */
    private static final double BUDGET = 3e9;

    private static final int LEAST_WEIGHED = 60;

    /** The nanoseconds that setting up a scorer and ranking its models take, however small the problem. */
    private static final double SETTING_UP = 8e6;

    /** Estimating the noise's shape takes about so many passes over the rows. */
    private static final int PASSES = 20;

    private final NoiseSearch search;
    private final ModelAverage average;
    private final SelectOptions options;
    private final Noise noise;
    private final Dataset rows;
    private final Execution execution;
    private final Reweighting reweighting;
    private final Map<String, LongUnaryOperator> labels;

    /** Whether {@code --noise auto} chose a shape of its own for the rows. */
    private final boolean reshaped;

    /** Takes a search, and the design that it read. The rows are held in memory. */
    public Removals(NoiseSearch search, Design design, Execution execution) {
        this.search = search;
        this.average = search.average();
        this.options = average.options();
        this.noise = options.noise();
        this.execution = execution;
        if (noise.parts().stream().anyMatch(part -> part.kind() == Noise.Kind.MATRIX)) {
            throw new InvalidInputException(
                    "--influence cannot leave rows out of a given --noise matrix. Use a noise that is named by columns.");
        }
        this.rows = analysed(search, design, execution);
        this.reshaped = search.choice()
                .filter(choice -> !choice.form().equals(Noise.SCALAR.toString()))
                .isPresent();
        this.labels = reshaped ? design.lostLabels(rows, execution) : Map.of();
        this.reweighting = new Reweighting(
                average.scorer(),
                average.ensemble(),
                average.candidates().subset(average.best().features()));
    }

    /** Returns the rows of a design that a search of it used. */
    public static Dataset analysed(NoiseSearch search, Design design, Execution execution) {
        Noise noise = search.average().options().noise();
        Dataset all = noise.counted(noise.load(design, execution));
        Dataset distinct = search.copies() == 0
                ? all
                : EffectRows.withoutCopies(Glance.of(all, execution), noise.absorbed(), execution)
                        .design()
                        .load(execution);
        Set<Long> far = Set.copyOf(search.setAside());
        Dataset rows = far.isEmpty()
                ? distinct
                : distinct.rows(IntStream.range(0, distinct.size())
                        .filter(i -> !far.contains(distinct.sourceRow(i) + 1))
                        .toArray());
        if (rows.size() != search.average().rows()
                || !rows.layout().terms().equals(search.average().layout().terms())) {
            throw new InvalidInputException(
                    "These are not the rows that were analysed. Give the same problem, with its table unchanged.");
        }
        return rows;
    }

    /**
     * Weighs the removals.
     *
     * @param by what {@link Influence#by} is to say
     * @param name the name of a data row's cluster, or its own, given its place from 0
     */
    public Influence weigh(Optional<String> by, LongFunction<String> name) {
        Map<String, List<Integer>> members = new LinkedHashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            members.computeIfAbsent(name.apply(rows.sourceRow(row)), any -> new ArrayList<>())
                    .add(row);
        }
        List<String> names = List.copyOf(members.keySet());
        List<int[]> removals = members.values().stream()
                .map(list -> list.stream().mapToInt(row -> row).toArray())
                .toList();
        int[] chosen = shortlist(removals);
        double[] whole = inclusion(new int[0]).orElseThrow();
        List<Optional<double[]>> updated = new ArrayList<>();
        execution.forEach(chosen.length, i -> inclusion(removals.get(chosen[i])), each -> {
            updated.add(each);
            execution.progress().update("Leaving rows out", updated.size() / (double) chosen.length);
        });
        if (updated.stream().allMatch(Optional::isEmpty)) {
            throw new InvalidInputException(
                    "Each removal leaves too little to analyse. Give --influence-by a column with more levels, or add rows.");
        }
        Map<String, Influence.Removal> largest = new LinkedHashMap<>();
        List<String> features = average.layout().termNames();
        for (int term = 0; term < features.size(); term++) {
            int unit = average.candidates().unitOf(term);
            double now = average.inclusion().getOrDefault(features.get(term), 0.0);
            for (int i = 0; i < chosen.length && unit >= 0; i++) {
                if (updated.get(i).isPresent()) {
                    double then = calibrated(updated.get(i).get()[unit], whole[unit], now);
                    largest.merge(
                            features.get(term),
                            new Influence.Removal(names.get(chosen[i]), then, then - now),
                            (known, other) -> Math.abs(other.change()) > Math.abs(known.change()) ? other : known);
                }
            }
        }
        return new Influence(by, largest, names.size(), (int)
                updated.stream().filter(Optional::isPresent).count());
    }

    /** With no row left out the updating misses the search's answer by its own error, so its scale is stretched to meet that. */
    private static double calibrated(double without, double whole, double searched) {
        return without < whole
                ? searched * without / whole
                : whole >= 1 ? searched : Math.min(1, searched + (1 - searched) * (without - whole) / (1 - whole));
    }

    private int[] shortlist(List<int[]> removals) {
        double width = rows.layout().width();
        double cost = SETTING_UP
                + reweighting.cost()
                + Math.pow(Math.min(width, rows.size()), 3)
                + (noise.streams() && !reshaped ? 0 : PASSES * (double) rows.size() * width * (10 + width / 10));
        int affordable = (int) Math.max(LEAST_WEIGHED, BUDGET / cost);
        if (removals.size() <= affordable) {
            return IntStream.range(0, removals.size()).toArray();
        }
        ModelSpace space = average.scorer().space();
        double[] inclusion = IntStream.range(0, space.count())
                .mapToDouble(unit -> average.inclusion()
                        .getOrDefault(
                                average.layout()
                                        .terms()
                                        .get(space.unit(unit).terms[0])
                                        .name(),
                                0.0))
                .toArray();
        int[] leads = new RemovalScreen(evenRows(), space, execution)
                .leads(removals, average.ensemble(), average.scorer().forced(), inclusion);
        return Arrays.stream(leads).limit(affordable).sorted().toArray();
    }

    private Dataset evenRows() {
        List<int[]> factors = new ArrayList<>();
        noise.absorbed().forEach(column -> factors.add(EvenRows.codes(rows.role(column))));
        if (factors.isEmpty() && options.intercept()) {
            factors.add(new int[rows.size()]);
        }
        Map<String, Double> shape = search.noise()
                .map(FittedNoise::parameters)
                .or(() -> search.choice().map(NoiseChoice::parameters))
                .orElse(Map.of());
        String form =
                search.choice().map(NoiseChoice::form).orElse(noise.forms().toString());
        int varying = rows.layout().columns().indexOf(form.replaceFirst("^variance:", ""));
        double[] weights = reshaped && varying >= 0
                ? EvenRows.precisions(rows.column(varying), shape.getOrDefault("slope", 0.0))
                : search.noise()
                        .flatMap(FittedNoise::rowPrecisions)
                        .map(Vector::toArray)
                        .orElseGet(() -> weights(rows));
        return EvenRows.of(rows, factors, weights, form.equals("ar1") ? shape.getOrDefault("rho", 0.0) : 0);
    }

    private double[] weights(Dataset some) {
        return noise.kind() == Noise.Kind.WEIGHTS
                ? some.role(noise.columns().get(0))
                : DoubleStream.generate(() -> 1).limit(some.size()).toArray();
    }

    /** Returns the probabilities by unit without these rows, unless they leave too little to analyse. */
    private Optional<double[]> inclusion(int[] gone) {
        execution.checkCancelled();
        Effort effort = Effort.serial(options.tolerance(), 1, options.seed());
        try {
            CrossProducts products = without(gone);
            Candidates candidates = new Candidates(products, options);
            CrossProducts unshaped = options.hasClosedForm() || (noise.streams() && !reshaped)
                    ? products
                    : noise.unshaped(
                            rest(gone),
                            IntStream.range(0, rows.layout().width()).toArray(),
                            Execution.SERIAL);
            ModelSpace space = average.scorer().space();
            int[] places = IntStream.range(0, space.count())
                    .map(unit -> candidates.unitOf(space.unit(unit).terms[0]))
                    .toArray();
            return Optional.of(
                    reweighting.inclusion(Subsets.scorer(candidates, unshaped, options, effort), places, effort));
        } catch (InvalidInputException e) {
            if (gone.length == 0) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** One row can decide a shape of the noise, so one that was estimated is estimated again. */
    private CrossProducts without(int[] gone) {
        if (reshaped) {
            RowChecks checks =
                    new RowChecks(rest(gone), some -> labels, options.withOutliers(Outliers.KEEP), Execution.SERIAL);
            return checks.shape().map(NoiseShape::products).orElseGet(() -> checks.plain(noise, Execution.SERIAL));
        }
        if (noise.streams()) {
            Dataset few = rows.rows(gone);
            return Downdated.of(average.products(), few, weights(few))
                    .orElseGet(() -> noise.products(rest(gone), Execution.SERIAL));
        }
        FitOptions shape = options.fitOptions(
                rows.size() - (long) gone.length, average.scorer().space().count());
        return Fit.of(rest(gone), average.best().features(), shape, Execution.SERIAL)
                .noise()
                .whitened(Execution.SERIAL);
    }

    private Dataset rest(int[] gone) {
        return rows.rows(IntStream.range(0, rows.size())
                .filter(row -> Arrays.binarySearch(gone, row) < 0)
                .toArray());
    }
}
