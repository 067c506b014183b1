package occam.pipeline;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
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
import occam.core.Decision;
import occam.core.Execution;
import occam.core.data.Role;
import occam.core.encoding.EncodingOptions;
import occam.core.encoding.Names;
import occam.core.fit.FitOptions;
import occam.core.stats.Statistics;
import occam.core.table.Column;
import occam.core.table.SparseTable;
import occam.selection.Leavings;
import occam.selection.ModelPrior;
import occam.selection.RunPlan;
import occam.selection.SelectOptions;

/**
 * The columns of a large sparse table that stand a chance, which then go through the stages as any table does. A round lists those that
 * promise most beside a quick model of the ones so far, in one pass over the cells that are not 0. The model prior still counts them all.
 *
 * @param problem of the listed columns alone
 * @param others by name, the probability of each column that is not listed, beside that quick model
 * @param whole whether every column that stands a chance is listed
 * @param columns all those of the table, in order
 * @param seconds how long the rounds took
 */
record Shortlist(Problem problem, Map<String, Double> others, boolean whole, List<String> columns, double seconds) {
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
    static Optional<Shortlist> of(Reading reading, Problem problem, RunPlan plan) {
        int[] candidates = candidates(problem, plan.options());
        return candidates.length == 0
                ? Optional.empty()
                : Optional.of(new Rounds(problem, candidates, plan).run(reading));
    }

    /** Returns whether a table is sparse, and too large for one fit of all its columns. */
    static boolean isNeeded(Problem problem, SelectOptions options) {
        double columns = candidates(problem, options).length;
        return columns > Statistics.MAX_WIDTH
                && columns * ((SparseTable) problem.table()).rows().size() > MOST_CELLS;
    }

    /** Returns the columns to list from, or none if the table is written out in full. */
    private static int[] candidates(Problem problem, SelectOptions options) {
        if (!(problem.table() instanceof SparseTable table)) {
            return new int[0];
        }
        List<String> all = table.names();
        Names names = new Names("column", all);
        Set<String> named = names.resolveAll(problem.encoding().features());
        Set<String> barred = new HashSet<>(names.resolveAll(problem.encoding().ignore()));
        barred.add(names.resolve(problem.target()));
        if (named.isEmpty()) {
            options.find(FitOptions.OFFSET).map(names::resolve).ifPresent(barred::add);
            options.find(FitOptions.TRIALS).map(names::resolve).ifPresent(barred::add);
            for (Role role : options.noise().roles()) {
                if (!options.noise().featureColumns().contains(role.column())) {
                    barred.add(names.resolve(role.column()));
                }
            }
        }
        int[] candidates = IntStream.range(0, all.size())
                .filter(j -> !barred.contains(all.get(j)) && (named.isEmpty() || named.contains(all.get(j))))
                .toArray();
        double rows = table.rows().size();
        long filled =
                table.rows().stream().mapToLong(row -> row.places().length).sum();
        boolean large = candidates.length > LEAST_COLUMNS && candidates.length * rows > MOST_FULL_CELLS;
        return large && (double) filled <= MOST_SHARE * all.size() * rows ? candidates : new int[0];
    }

    /** Returns the probabilities of the listed features among those of the other columns, in the table's order. */
    Map<String, Double> among(Map<String, Double> listed) {
        Map<String, Double> all = new LinkedHashMap<>();
        for (String column : columns) {
            Double probability = listed.getOrDefault(column, others.get(column));
            if (probability != null) {
                all.put(column, probability);
            }
        }
        all.putAll(listed);
        return Collections.unmodifiableMap(all);
    }

    /** Returns the summary of the search with what listing took and warns of. */
    Summary before(Summary search) {
        return search.after(whole ? List.of() : List.of(decision().reason()), seconds);
    }

    Decision decision() {
        String text = whole
                ? "The table is sparse, so only the %,d columns that stand a chance were searched. The probabilities of the other %,d are rough."
                : "Only the %,d most promising columns of this sparse table could be searched, and some of the other %,d may matter too. Use fewer rows or --features, or more time.";
        String reason =
                String.format(Locale.ROOT, text, problem.encoding().features().size(), others.size());
        return new Decision.Note(Decision.Stage.ROWS, "shortlist", reason, !whole);
    }

    private static final class Rounds {
        private final Problem problem;
        private final SparseTable table;
        private final int[] candidates;
        private final RunPlan plan;
        private final long started = System.nanoTime();
        private final BitSet listed = new BitSet();

        /** The columns that an option speaks of, which must stay in the table. */
        private final Set<String> mentioned = new HashSet<>();

        Rounds(Problem problem, int[] candidates, RunPlan plan) {
            this.problem = problem;
            this.table = (SparseTable) problem.table();
            this.candidates = candidates;
            this.plan = plan;
            EncodingOptions encoding =
                    problem.encoding().withFeatures(List.of()).withIgnore(List.of());
            String text = (plan.options().describeGiven().values() + " "
                            + encoding.describeGiven().values())
                    .toLowerCase(Locale.ROOT);
            for (String name : table.names()) {
                String word = name.toLowerCase(Locale.ROOT);
                if (text.contains(word)
                        && Pattern.compile("(?<!\\w)" + Pattern.quote(word) + "(?!\\w)")
                                .matcher(text)
                                .find()) {
                    mentioned.add(name);
                }
            }
            Arrays.stream(candidates).filter(j -> mentioned.contains(name(j))).forEach(listed::set);
            mentioned.add(table.column(problem.target()).name());
        }

        private String name(int column) {
            return table.columns().get(column).name();
        }

        Shortlist run(Reading reading) {
            int rows = table.rows().size();
            int count = candidates.length + plan.options().screenedOut();
            ModelPrior prior = plan.options().modelPrior().resolved(count, rows);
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
                boolean spent =
                        room == 0 || round == MOST_ROUNDS || plan.deadline().hasPassed();
                if (settled || (round > 0 && spent)) {
                    Map<String, Double> others = new LinkedHashMap<>();
                    Arrays.stream(candidates)
                            .filter(j -> !listed.get(j))
                            .forEach(j -> others.put(name(j), 1 / (1 + Math.exp(charge - gains[j]))));
                    return new Shortlist(narrowed(), others, settled, table.names(), Summary.secondsSince(started));
                }
                left = reading.of(narrowed(), candidates.length - listed.cardinality())
                        .leavings(rows);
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
