package occam.pipeline;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.Execution;
import occam.core.data.Role;
import occam.core.encoding.Names;
import occam.core.fit.FitOptions;
import occam.core.stats.Statistics;
import occam.core.table.Column;
import occam.core.table.SparseTable;
import occam.selection.Leavings;
import occam.selection.ModelPrior;
import occam.selection.RunPlan;
import occam.selection.SelectOptions;
import occam.selection.Stages;

/**
 * The columns of a large sparse table that stand a chance, which then go through the stages as any table does. A round lists those that
 * promise most beside a quick model of the ones so far, in one pass over the cells that are not 0. The model prior still counts them all.
 *
 * @param problem of the listed columns alone
 * @param others by name, the probability of each column that is not listed, beside that quick model
 * @param whole whether every column that stands a chance is listed
 */
record Shortlist(Problem problem, Map<String, Double> others, boolean whole) {
    /** A table of up to so many cells or columns is written out in full, as is one with more than this share of them not 0. */
    private static final double MOST_FULL_CELLS = 4e6;

    private static final int LEAST_COLUMNS = 200;
    private static final double MOST_SHARE = 0.125;

    /** A column is listed if its log odds of joining are above this. */
    private static final double CHANCE = -7;

    /** The first round lists at most so many, and each later one twice as many as the last. It lists the best few in any case. */
    private static final int FIRST_ROUND = 100;

    private static final int FEW = 20;
    private static final int MOST_ROUNDS = 8;

    /** The listed columns have at most so many cells, or else {@link #LEAST_COLUMNS}, and are no more than sums can hold. */
    private static final double MOST_CELLS = 2e7;

    /** Returns nothing unless the table is sparse and large. */
    static Optional<Shortlist> of(Reading reading, Problem problem, SelectOptions options, RunPlan plan) {
        return candidates(problem, options)
                .map(candidates ->
                        new Rounds(problem, (SparseTable) problem.table(), candidates, options).run(reading, plan));
    }

    /** Returns whether a table is sparse, and too large for one fit of all its columns. */
    static boolean isNeeded(Problem problem, SelectOptions options) {
        return candidates(problem, options)
                .filter(all -> all.length > Statistics.MAX_WIDTH
                        && (double) all.length
                                        * ((SparseTable) problem.table()).rows().size()
                                > MOST_CELLS)
                .isPresent();
    }

    private static Optional<int[]> candidates(Problem problem, SelectOptions options) {
        if (!(problem.table() instanceof SparseTable table)) {
            return Optional.empty();
        }
        Names names = new Names("column", table.names());
        Set<String> named = names.resolveAll(problem.encoding().features());
        Set<String> barred = new HashSet<>(names.resolveAll(problem.encoding().ignore()));
        barred.add(names.resolve(problem.target()));
        if (named.isEmpty()) {
            Stream.concat(
                            Stream.of(FitOptions.OFFSET, FitOptions.TRIALS)
                                    .flatMap(role -> options.find(role).stream()),
                            options.noise().roles().stream()
                                    .map(Role::column)
                                    .filter(column ->
                                            !options.noise().featureColumns().contains(column)))
                    .map(names::resolve)
                    .forEach(barred::add);
        }
        int[] candidates = IntStream.range(0, table.columns().size())
                .filter(j -> !barred.contains(table.columns().get(j).name())
                        && (named.isEmpty()
                                || named.contains(table.columns().get(j).name())))
                .toArray();
        double cells = (double) candidates.length * table.rows().size();
        return candidates.length <= LEAST_COLUMNS
                        || cells <= MOST_FULL_CELLS
                        || table.rows().stream()
                                        .mapToLong(row -> row.places().length)
                                        .sum()
                                > MOST_SHARE
                                        * table.columns().size()
                                        * table.rows().size()
                ? Optional.empty()
                : Optional.of(candidates);
    }

    SelectOptions counting(SelectOptions options) {
        return options.withScreenedOut(options.screenedOut() + others.size());
    }

    Decision decision() {
        return new Decision.Note(
                Decision.Stage.ROWS,
                "shortlist",
                String.format(
                        Locale.ROOT,
                        whole
                                ? "The table is sparse, so only the %,d columns that stand a chance were searched. The probabilities of the other %,d are rough."
                                : "Only the %,d most promising columns of this sparse table could be searched, and some of the other %,d may matter too. Use fewer rows or --features, or more time.",
                        problem.encoding().features().size(),
                        others.size()),
                !whole);
    }

    private static final class Rounds {
        private final Problem problem;
        private final SparseTable table;
        private final int[] candidates;
        private final SelectOptions options;
        private final BitSet listed = new BitSet();

        /** The columns that an option speaks of, which must stay in the table. */
        private final Set<String> mentioned = new HashSet<>();

        Rounds(Problem problem, SparseTable table, int[] candidates, SelectOptions options) {
            this.problem = problem;
            this.table = table;
            this.candidates = candidates;
            this.options = options;
            String text = (options.describeGiven().values() + " "
                            + problem.encoding()
                                    .withFeatures(List.of())
                                    .withIgnore(List.of())
                                    .describeGiven()
                                    .values())
                    .toLowerCase(Locale.ROOT);
            table.names().stream()
                    .filter(name -> text.contains(name.toLowerCase(Locale.ROOT))
                            && Pattern.compile("(?<!\\w)" + Pattern.quote(name.toLowerCase(Locale.ROOT)) + "(?!\\w)")
                                    .matcher(text)
                                    .find())
                    .forEach(mentioned::add);
            Arrays.stream(candidates).filter(j -> mentioned.contains(name(j))).forEach(listed::set);
            mentioned.add(table.column(problem.target()).name());
        }

        private String name(int column) {
            return table.columns().get(column).name();
        }

        Shortlist run(Reading reading, RunPlan plan) {
            int rows = table.rows().size();
            int count = candidates.length + options.screenedOut();
            ModelPrior prior = options.modelPrior().resolved(count, rows);
            int most = (int) Math.min(Statistics.MAX_WIDTH, Math.max(LEAST_COLUMNS, MOST_CELLS / rows));
            DoubleStream.Builder values = DoubleStream.builder();
            table.scan(
                    List.of(new Column(table.column(problem.target()).name(), Column.Type.NUMBER)),
                    Execution.SERIAL,
                    cells -> cells.numbers(0),
                    batch -> Arrays.stream(batch).forEach(values));
            double[] target = values.build().toArray();
            Leavings left = Leavings.ofMean(
                    target, Arrays.stream(target).distinct().limit(3).count() < 3);
            for (int round = 0; ; round++) {
                double charge = Math.log(rows) / 2 - prior.logStep(Math.min(left.size(), count - 1), count);
                double[] gains = left.gains(table);
                double least = round == 0 ? Math.min(charge + CHANCE, kth(gains, FEW)) : charge + CHANCE;
                List<Integer> wanted = Arrays.stream(candidates)
                        .filter(j -> !listed.get(j) && gains[j] >= least)
                        .boxed()
                        .sorted(Comparator.comparingDouble(j -> -gains[j]))
                        .toList();
                // Those that are only just in would not change the model.
                boolean settled = round > 0 && (wanted.isEmpty() || gains[wanted.get(0)] < charge + CHANCE / 2);
                int room = Math.max(0, Math.min(FIRST_ROUND << round, most - listed.cardinality()));
                wanted.stream().limit(room).forEach(listed::set);
                if (settled
                        || (round > 0
                                && (room == 0
                                        || round == MOST_ROUNDS
                                        || plan.deadline().hasPassed()))) {
                    Map<String, Double> others = new LinkedHashMap<>();
                    Arrays.stream(candidates)
                            .filter(j -> !listed.get(j))
                            .forEach(j -> others.put(name(j), 1 / (1 + Math.exp(charge - gains[j]))));
                    return new Shortlist(narrowed(), others, settled);
                }
                SelectOptions counted = options.withScreenedOut(count - listed.cardinality());
                left = Stages.leavings(
                        reading.of(narrowed(), counted),
                        rows,
                        new RunPlan(counted, plan.execution(), plan.runner(), plan.deadline()));
            }
        }

        private double kth(double[] gains, int place) {
            return Arrays.stream(candidates).mapToDouble(j -> gains[j]).sorted().toArray()[candidates.length - place];
        }

        private Problem narrowed() {
            List<String> features = listed.stream().mapToObj(this::name).toList();
            Set<String> kept = new HashSet<>(features);
            kept.addAll(mentioned);
            return new Problem(
                    table.only(kept::contains),
                    problem.target(),
                    problem.encoding().withIgnore(List.of()).withFeatures(features),
                    problem.execution());
        }
    }
}
