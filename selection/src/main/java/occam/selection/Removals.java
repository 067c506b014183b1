package occam.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.ShardRunner;
import occam.core.data.Dataset;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import occam.selection.check.Scan;
import occam.selection.influence.Downdated;
import occam.selection.influence.EvenRows;
import occam.selection.influence.RemovalScreen;
import occam.selection.influence.Reweighting;
import occam.selection.search.Deadline;
import occam.selection.search.Effort;
import occam.selection.space.ModelSpace;

/** Leaves out each row or cluster in turn, and updates a search's answer without repeating the search. */
public final class Removals {
    /** Nanoseconds of one core, within which every removal is weighed in full. */
    private static final double BUDGET = 3e9;

    private static final int LEAST_WEIGHED = 60;

    /** The nanoseconds that setting up a scorer and ranking its models take, however small the problem. */
    private static final double SETTING_UP = 8e6;

    private final Searched search;
    private final ModelAverage average;
    private final RunPlan plan;
    private final Execution execution;
    private final Dependence noise;
    private final Scan scan;
    private final Dataset rows;
    private final Pilot pilot;
    private final Reweighting reweighting;

    /** Takes a run, and the table that it read. The stages before the search are run again, and the rows held in memory. */
    public Removals(Stages run, Stages.Source source, Execution execution) {
        this.search = run.search();
        this.average = search.average();
        this.plan =
                new RunPlan(average.options(), Execution.SERIAL, ShardRunner.local(Execution.SERIAL), Deadline.NEVER);
        this.execution = execution;
        if (average.options().noise().parts().stream().anyMatch(part -> part.kind() == Noise.Kind.MATRIX)) {
            throw new InvalidInputException(
                    "--influence cannot leave rows out of a given --noise matrix. Use a noise that is named by columns.");
        }
        Scan used = run.shapes().addedTo(run.asRanked(checked(run, source, execution)), plan);
        this.noise = Dependence.named(used, plan).chosen(used, plan, any -> {});
        this.rows = noise.rows().design().load(execution);
        this.scan = new Scan(rows, noise.rows().meaning(), Execution.SERIAL);
        this.pilot = noise.over(scan, plan);
        this.reweighting = new Reweighting(
                average.scorer(),
                average.ensemble(),
                average.candidates().subset(average.best().features()));
    }

    /** Returns the rows of a table that a run of it used. */
    public static Dataset analysed(Stages run, Stages.Source source, Execution execution) {
        return run.shapes()
                .addedTo(
                        checked(run, source, execution),
                        RunPlan.of(run.search().average().options(), execution))
                .design()
                .load(execution);
    }

    private static Scan checked(Stages run, Stages.Source source, Execution execution) {
        ModelAverage average = run.search().average();
        RunPlan plan = RunPlan.of(average.options(), execution);
        Scan rows = Stages.checked(source, plan, any -> {}).used();
        if (rows.products().rows() != run.rows()
                || !rows.sample()
                        .layout()
                        .plus(run.shapes().terms())
                        .terms()
                        .equals(average.products().layout().terms())) {
            throw new InvalidInputException(
                    "These are not the rows that were analysed. Give the same problem, with its table unchanged.");
        }
        return rows;
    }

    /** Weighs the removals.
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
                + pilot.contestCost().orElse(0);
        int affordable = (int) Math.max(LEAST_WEIGHED, BUDGET / cost);
        if (removals.size() <= affordable) {
            return IntStream.range(0, removals.size()).toArray();
        }
        ModelSpace space = average.scorer().space();
        double[] inclusion = Dense.tabulate(
                space.count(),
                unit -> average.inclusion()
                        .getOrDefault(
                                average.layout()
                                        .terms()
                                        .get(space.unit(unit).terms[0])
                                        .name(),
                                0.0));
        List<int[]> leads = pilot.working(rows).stream()
                .map(working -> new RemovalScreen(evenRows(working), space, execution)
                        .leads(removals, average.ensemble(), average.scorer().forced(), inclusion))
                .toList();
        return IntStream.range(0, affordable)
                .flatMap(rank -> leads.stream().filter(own -> rank < own.length).mapToInt(own -> own[rank]))
                .distinct()
                .limit(affordable)
                .sorted()
                .toArray();
    }

    private Dataset evenRows(Pilot.Working working) {
        List<Groups> factors = noise.own().absorbed().stream()
                .map(column -> new Groups(rows.role(column)))
                .toList();
        return EvenRows.of(
                rows.withTarget(working.target()),
                factors.isEmpty() && average.options().intercept()
                        ? List.of(new Groups(new double[rows.size()]))
                        : factors,
                search.noise()
                        .flatMap(FittedNoise::rowPrecisions)
                        .map(Vector::toArray)
                        .orElse(working.weights()),
                noise.form().equals(Noise.AR1) && search.response().isEmpty()
                        ? search.parameters().getOrDefault("rho", 0.0)
                        : 0);
    }

    /** Returns the probabilities by unit without these rows, unless they leave too little to analyse. */
    private Optional<double[]> inclusion(int[] gone) {
        execution.checkCancelled();
        try {
            Pilot.Contest rest = without(gone);
            ModelSpace space = average.scorer().space();
            int[] places = IntStream.range(0, space.count())
                    .map(unit -> rest.candidates().unitOf(space.unit(unit).terms[0]))
                    .toArray();
            return Optional.of(reweighting.inclusion(
                    rest.scorer(),
                    places,
                    Effort.serial(plan.options().tolerance(), 1, plan.options().seed())));
        } catch (InvalidInputException e) {
            if (gone.length == 0) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private Pilot.Contest without(int[] gone) {
        Dataset few = rows.rows(gone);
        return Optional.of(average.products())
                .filter(any -> pilot.contestCost().isEmpty())
                .flatMap(all -> Downdated.of(all, few, scan.weights(few)))
                .map(rest -> Subsets.contest(rest, rest, plan))
                .orElseGet(() -> noise.over(scan.of(rows.where(row -> Arrays.binarySearch(gone, row) < 0)), plan)
                        .contest(average.best().features()));
    }
}
