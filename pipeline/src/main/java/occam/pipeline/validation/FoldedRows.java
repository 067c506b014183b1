package occam.pipeline.validation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.Seeds;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Layout;
import occam.core.data.Role;
import occam.core.encoding.CodedTarget;
import occam.core.encoding.labels.LabelIndex;
import occam.core.fit.Noise;
import occam.core.fit.noise.Groups;
import occam.core.fit.noise.JointLaw;
import occam.core.fit.noise.RowOrder;
import occam.core.linalg.Dense;
import occam.core.predict.NewRow;
import occam.core.predict.NoiseLaw;
import occam.core.table.SparseTable;
import occam.core.table.Table;
import occam.pipeline.Analysis;
import occam.pipeline.Problem;
import occam.pipeline.model.Model;
import org.jspecify.annotations.Nullable;

/** The rows that an analysis could use, and which of them must not be parted. They are numbered from 0, in order of time. */
final class FoldedRows {
    /** Half of a series only ever trains, so that no fold judges a fit to a handful of rows. */
    private static final double INITIAL = 0.5;

    private final NoiseLaw law;
    private final Layout layout;
    private final boolean series;
    private final boolean classes;
    private final boolean logged;
    /** The roles whose rows stay together. */
    private final List<Integer> together;
    /** The role that orders a series, if the rows' own order does not. */
    private final Optional<Integer> time;

    /** The column of clusters that the evidence chose, which has no role, or the two of cells, and their labels by data row. */
    private final List<String> chosen;

    private final List<List<@Nullable String>> labels;

    /** By data row, the time of one series that is out of order. */
    private final Optional<double[]> times;

    private final List<Row> rows = new ArrayList<>();
    private double chanceOfATie = Double.NaN;

    /** The hashes are those of all the cells, and of the cells that say which rows share their noise. */
    private record Row(long place, double time, double target, long cells, long locators) {}

    FoldedRows(Problem problem, Analysis analysis) {
        Model model = analysis.model();
        this.law = model.best().predictor().noise().orElse(NoiseLaw.Constant.PLAIN);
        this.layout = model.encoding().layout();
        this.classes = analysis.family().hasClasses();
        this.logged = model.response().isEmpty() && model.encoding().logsTarget();
        List<Integer> panel = law instanceof JointLaw joint
                ? joint.lagged().stream().flatMap(lags -> lags.roles().stream()).toList()
                : List.of();
        this.time = panel.stream().skip(1).findFirst();
        this.together = coarsest(
                Stream.concat(panel.stream().limit(1), law.locators().stream().filter(role -> !panel.contains(role)))
                        .filter(role -> !isAbsorbed(role))
                        .toList());
        boolean lagged = law instanceof JointLaw joint ? !joint.lagged().isEmpty() : law.seen() != null;
        // A noise that the evidence chose, or a family's, shapes the search but not the forecast.
        Noise form = law.seen() != null || !law.locators().isEmpty() ? Noise.SCALAR : analysis.dependence();
        this.chosen = Stream.concat(
                        form.effects().stream().map(List::of),
                        analysis.dependence().parts().stream()
                                .filter(part -> part.kind() == Noise.Kind.CELLS
                                        && together.isEmpty()
                                        && !analysis.dependence().isSerial())
                                .map(Noise::columns))
                .findFirst()
                .orElse(List.of());
        Optional<Noise> serial = form.parts().stream()
                .filter(part -> part.kind() == Noise.Kind.AR1 && chosen.isEmpty())
                .findAny();
        this.series = together.isEmpty() && (lagged || serial.isPresent());
        this.times = analysis.dependence().parts().stream()
                .filter(part -> part.kind() == Noise.Kind.AR1)
                .map(Noise::columns)
                .filter(columns -> !columns.isEmpty())
                .findAny()
                .map(columns -> RowOrder.time(
                        columns.stream().map(column -> times(problem, column)).toList()));
        this.labels = chosen.stream()
                .map(column -> problem.table().labels(column, problem.execution()))
                .toList();
        Table table = model.response()
                .filter(target -> target.family().hasClasses())
                .<Table>map(target -> new CodedTarget(problem.table(), problem.target(), target.labels()))
                .orElse(problem.table());
        model.encoding()
                .design(table, problem.encoding().missing())
                .scan(problem.execution(), batch -> batch, this::add);
        Decision.among(analysis.decisions(), Decision.CopiedRows.class)
                .forEach(copies -> rows.removeIf(row -> copies.made().contains(row.place())));
        rows.sort(Comparator.comparingDouble(Row::time));
    }

    private static double[] times(Problem problem, String name) {
        List<double[]> batches = new ArrayList<>();
        Table table = problem.table();
        table.scan(List.of(table.column(name)), problem.execution(), cells -> cells.numbers(0), batches::add);
        return batches.stream().flatMapToDouble(Arrays::stream).toArray();
    }

    private boolean isAbsorbed(int role) {
        return law instanceof JointLaw joint
                && joint.effects().stream().anyMatch(effect -> effect.absorbed() && effect.role() == role);
    }

    /** Of nested factors the one with the fewest levels holds the others whole. Coordinates count together. */
    private List<Integer> coarsest(List<Integer> locators) {
        return locators.stream()
                .filter(role -> layout.roles().get(role).kind() == Role.Kind.LABEL)
                .min(Comparator.comparingInt(
                        role -> layout.roles().get(role).levels().size()))
                .map(List::of)
                .orElse(locators);
    }

    private void add(Dataset batch) {
        int width = layout.width();
        int[] all = IntStream.rangeClosed(0, width + layout.roles().size()).toArray();
        int[] locators = together.stream().mapToInt(role -> width + 1 + role).toArray();
        if (rows.isEmpty()) {
            chanceOfATie = Arrays.stream(all)
                    .mapToDouble(j -> new Groups(batch.column(j)).chanceOfSharing())
                    .reduce(1, (a, b) -> a * b);
        }
        for (int i = 0; i < batch.size(); i++) {
            int row = i;
            double[] roles = IntStream.range(width + 1, all.length)
                    .mapToDouble(j -> batch.column(j)[row])
                    .toArray();
            if (law.counts(new NewRow(new double[0], roles, row))) {
                long place = batch.sourceRow(row);
                double when = time.map(role -> roles[role])
                        .or(() -> times.map(byRow -> byRow[(int) place]))
                        .orElse((double) place);
                long cluster = chosen.isEmpty() ? hash(batch, locators, row) : clusterOf(place);
                rows.add(new Row(place, when, batch.target()[row], hash(batch, all, row), cluster));
            }
        }
    }

    private long clusterOf(long place) {
        long key = 0;
        for (List<@Nullable String> column : labels) {
            String label = column.get((int) place);
            key = Seeds.derive(key, label == null ? place : LabelIndex.key(label));
        }
        return key;
    }

    /** Returns the columns whose rows stay together. */
    private List<String> clusters() {
        return Stream.concat(
                        chosen.stream(),
                        together.stream().map(role -> layout.roles().get(role).column()))
                .toList();
    }

    private static long hash(Dataset batch, int[] columns, int row) {
        long hash = 0;
        for (int j : columns) {
            hash = Seeds.derive(hash, Double.doubleToLongBits(batch.column(j)[row] + 0.0));
        }
        return hash;
    }

    /** Among few and coarse columns rows are alike by chance, and to hold out all of a kind at once would mislead. */
    private boolean tiesAreCopies() {
        return chanceOfATie * rows.size() < 1;
    }

    /** Copies share their locators too, so a cluster holds all the copies of its rows. */
    private long key(int row) {
        return !chosen.isEmpty() || !together.isEmpty()
                ? rows.get(row).locators()
                : tiesAreCopies() ? rows.get(row).cells() : (long) row;
    }

    List<Fold> folds(int count, long seed) {
        Map<Long, Integer> firsts = new HashMap<>();
        double[] keys = Dense.tabulate(rows.size(), row -> firsts.computeIfAbsent(key(row), key -> row));
        if (!series) {
            double[] strata =
                    rows.stream().mapToDouble(row -> classes ? row.target() : 0).toArray();
            return Fold.dealt(count, keys, strata, clusters().isEmpty() ? "distinct rows" : "clusters", 1, seed);
        }
        // A copy of an earlier row is not tested.
        return Fold.rolling(count, rows.stream().mapToDouble(Row::time).toArray(), INITIAL, false).stream()
                .map(fold -> new Fold(
                        1,
                        fold.number(),
                        fold.rows(),
                        fold.trains(),
                        row -> fold.tests().test(row) && !fold.trains().test((int) keys[row])))
                .toList();
    }

    /** Says how the {@link #folds} are made. */
    String scheme() {
        if (series) {
            return "consecutive periods of the later half, each forecast from the rows before it";
        }
        String random = classes ? "stratified by class" : "random";
        if (!clusters().isEmpty()) {
            return random + ", with the rows of one " + Words.quoted(clusters()) + " kept together";
        }
        return IntStream.range(0, rows.size()).mapToLong(this::key).distinct().count() < rows.size()
                ? random + ", with copied rows kept together"
                : random;
    }

    Table part(Table table, int[] chosen) {
        return table instanceof SparseTable sparse
                ? sparse.rows(
                        inTableOrder(chosen).mapToInt(row -> (int) row.place()).toArray())
                : new TablePart(
                        table, inTableOrder(chosen).mapToLong(Row::place).toArray());
    }

    /** Returns the targets as forecasts give them. */
    double[] targets(int[] chosen) {
        return inTableOrder(chosen)
                .mapToDouble(row -> logged ? Math.exp(row.target()) : row.target())
                .toArray();
    }

    private Stream<Row> inTableOrder(int[] chosen) {
        return Arrays.stream(chosen).mapToObj(rows::get).sorted(Comparator.comparingLong(Row::place));
    }
}
