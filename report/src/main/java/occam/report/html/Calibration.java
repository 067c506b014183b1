package occam.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.data.Dataset;
import occam.core.data.Role;
import occam.core.encoding.CodedTarget;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.table.Table;
import occam.pipeline.Problem;
import occam.pipeline.model.Model;
import occam.report.plot.Axis;
import occam.report.plot.Figure;
import occam.report.plot.Mark;
import occam.report.plot.Plot;
import occam.report.plot.Style;

/** Sets the forecasts of classes or counts beside what happened, in groups of rows. Every row counts, since events may be few. */
final class Calibration {
    private static final int MOST_GROUPS = 10;
    private static final int LEAST_IN_A_GROUP = 15;
    private static final double Z = 1.96;

    private record Row(long place, double weight, double observed, Distribution forecast) {}

    /** The means of some rows, the standard error of the observed one if the forecasts are right, and how many they count as. */
    private record Group(double place, double predicted, double observed, double error, double size) {
        double residual() {
            return observed - predicted;
        }

        Interval residualInterval() {
            return new Interval(residual() - Z * error, residual() + Z * error);
        }
    }

    private final Response response;
    private final boolean classes;
    private final String target;
    private final String whose;
    private final String weighedBy;
    private final List<Row> rows = new ArrayList<>();
    /** Weights that are all whole numbers count rows. */
    private final boolean counting;

    /** Reads the table once more. {@code whose} names the model, as in "the best model". */
    Calibration(Problem problem, Model model, String whose) {
        this.response = model.response().orElseThrow();
        this.classes = response.family().hasClasses();
        this.target = model.encoding().layout().target();
        this.whose = whose;
        this.weighedBy = Optional.ofNullable(model.provenance().options().get("noise"))
                .filter(form -> !form.equals("auto"))
                .map(Noise::parse)
                .flatMap(Noise::weights)
                .orElse("");
        Table table = classes ? new CodedTarget(problem.table(), problem.target(), response.labels()) : problem.table();
        model.encoding()
                .design(table, problem.encoding().missing())
                .scan(problem.execution(), batch -> read(batch, model.predictor()), rows::addAll);
        this.counting = rows.stream().allMatch(row -> row.weight == Math.rint(row.weight));
    }

    private List<Row> read(Dataset batch, Predictor predictor) {
        List<Role> roles = batch.layout().roles();
        int weights = roles.stream().map(Role::column).toList().indexOf(weighedBy);
        List<Row> read = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            NewRow row = FreshRows.of(batch, i);
            double weight = weights < 0 ? 1 : row.role(weights);
            if (weight > 0) {
                read.add(new Row(batch.sourceRow(i) + 1, weight, batch.target()[i], predictor.predict(row)));
            }
        }
        return read;
    }

    List<Figure> figures() {
        return List.of(
                new Figure(
                        "Calibration",
                        "The rows in groups of like forecasts by " + whose + ", with 95% intervals of the "
                                + (classes ? "observed share" : "observed mean")
                                + ". Points follow the dashed line if the forecasts can be taken at their word, and a bend suggests a missing curve. These are the rows that it was fitted to, so new rows may do worse.",
                        byLabel(this::calibration)),
                new Figure(
                        "Residuals along the rows",
                        "Observed minus predicted by " + whose
                                + ", in stretches of the table, with 95% intervals. A drift suggests a missing trend, unless the table is sorted by "
                                + target + ".",
                        byLabel(this::drift)));
    }

    private List<Plot> byLabel(IntFunction<Plot> plot) {
        List<String> labels = response.labels();
        IntStream drawn = response.family().hasManyClasses() ? IntStream.range(0, labels.size()) : IntStream.of(1);
        return drawn.mapToObj(label -> plot.apply(label).headed(classes ? target + " = " + labels.get(label) : ""))
                .toList();
    }

    private Plot calibration(int label) {
        List<Group> groups = groups(label, row -> predicted(row, label));
        double end = groups.stream()
                .mapToDouble(group -> Math.max(group.predicted, interval(group).upper()))
                .max()
                .orElseThrow();
        double top = classes ? Math.min(1.02, 1.04 * end) : 1.04 * end;
        Axis across = Axis.linear(classes ? "Predicted probability" : "Predicted " + target);
        Axis up = Axis.linear(classes ? "Observed share" : "Observed mean");
        return Plot.of(across.from(0).to(top), up.from(0).to(top))
                .with(Mark.segment(Style.GUIDE, 0, 0, top, top))
                .with(marks(groups, Group::predicted, Group::observed, this::interval));
    }

    private Plot drift(int label) {
        List<Group> groups = groups(label, row -> (double) row.place);
        return Plot.of(Axis.whole("Data row"), Axis.linear("Mean residual"))
                .with(Mark.horizontal(Style.GUIDE, 0))
                .with(marks(groups, Group::place, Group::residual, Group::residualInterval));
    }

    private static List<Mark> marks(
            List<Group> groups,
            ToDoubleFunction<Group> x,
            ToDoubleFunction<Group> y,
            Function<Group, Interval> interval) {
        List<Mark> marks = new ArrayList<>();
        for (Group group : groups) {
            Interval ends = interval.apply(group);
            double at = x.applyAsDouble(group);
            marks.add(Mark.segment(Style.PRIMARY, at, ends.lower(), at, ends.upper()));
        }
        marks.add(Mark.points(Style.PRIMARY, Series.of(groups, x), Series.of(groups, y)));
        return marks;
    }

    /** A share has Wilson's interval, which keeps a width where nothing happened. */
    private Interval interval(Group group) {
        if (!classes) {
            return new Interval(Math.max(0, group.observed - Z * group.error), group.observed + Z * group.error);
        }
        double added = Z * Z / group.size;
        double middle = (group.observed + added / 2) / (1 + added);
        double margin = Math.sqrt(added * (group.observed * (1 - group.observed) + added / 4)) / (1 + added);
        return new Interval(middle - margin, middle + margin);
    }

    private double predicted(Row row, int label) {
        return classes ? row.forecast.massAt(label) : row.forecast.mean();
    }

    /** Cuts the rows, in the order of a key, into groups of about equal weight. Rows with one key stay together. */
    private List<Group> groups(int label, ToDoubleFunction<Row> key) {
        List<Row> sorted = rows.stream().sorted(Comparator.comparingDouble(key)).toList();
        double total = rows.stream().mapToDouble(Row::weight).sum();
        double count =
                Math.max(1, Math.min(MOST_GROUPS, Math.floor((counting ? total : rows.size()) / LEAST_IN_A_GROUP)));
        List<Group> groups = new ArrayList<>();
        double passed = 0;
        double before = 0;
        int from = 0;
        for (int to = 1; to <= sorted.size(); to++) {
            passed += sorted.get(to - 1).weight;
            double reached = Math.floor(count * passed / total);
            if (to == sorted.size()
                    || (reached > before
                            && key.applyAsDouble(sorted.get(to)) > key.applyAsDouble(sorted.get(to - 1)))) {
                groups.add(group(sorted.subList(from, to), label));
                from = to;
                before = reached;
            }
        }
        return groups;
    }

    private Group group(List<Row> own, int label) {
        double total = own.stream().mapToDouble(Row::weight).sum();
        ToDoubleFunction<ToDoubleFunction<Row>> mean = value -> own.stream()
                        .mapToDouble(row -> row.weight * value.applyAsDouble(row))
                        .sum()
                / total;
        // Relative weights count as Kish's effective number of rows.
        double size = counting ? total : total / mean.applyAsDouble(Row::weight);
        double variance = mean.applyAsDouble(row ->
                classes ? predicted(row, label) * Math.max(0, 1 - predicted(row, label)) : row.forecast.variance());
        return new Group(
                mean.applyAsDouble(row -> (double) row.place),
                mean.applyAsDouble(row -> predicted(row, label)),
                mean.applyAsDouble(row -> !classes ? row.observed : row.observed == label ? 1 : 0),
                Math.sqrt(variance / size),
                size);
    }
}
